package dev.docsim.ml;

import dev.docsim.UserError;
import dev.docsim.corpus.Digest;
import dev.docsim.corpus.TermCounter;
import dev.docsim.corpus.TermCounts;
import dev.docsim.embedding.Embedding;
import dev.docsim.embedding.SentenceEncoder;
import dev.docsim.engine.PackedStrings;
import dev.docsim.engine.Storage;
import dev.docsim.input.document.ModelLoader;
import dev.docsim.input.document.SmallFiles;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.meaning.Occurrences;
import dev.docsim.measure.Scores;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.method.Method;
import dev.docsim.method.MethodOptions;
import dev.docsim.method.PairScorer;
import dev.docsim.method.Presets;
import dev.docsim.option.Options;
import dev.docsim.vector.Blends;
import dev.docsim.vector.TermTable;
import dev.docsim.vector.Weigher;
import dev.docsim.weight.CorpusSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scores two strings as the {@code score} command would with {@code --corpus}, but without Spark. Immutable, and safe
 * for many threads.
 */
public final class TextScorer {
    private final Method method;
    private final ThreadLocalAnalyzer analyzer;
    private final Set<Digest> corpusDigests = new HashSet<>();
    private final CorpusStatistics corpus;
    private final Occurrences occurrences;
    private final @Nullable SentenceEncoder encoder;
    /** How many of the corpus's terms survive pruning, indexed by the number of documents that a call adds. */
    private final long[] vocabularySizes = new long[3];

    private record Counted(PackedStrings dictionary, List<TermCounts> documents) {
        Occurrences occurrences() {
            return Occurrences.of(dictionary.toArray(), documents.stream().map(TermCounts::terms));
        }
    }

    private record Text(WeightVector vector, PairScorer.Features features, String identity)
            implements PairScorer.Text {}

    /** By the {@code sentences} preset: the cosine with a corpus, and {@code alignment} with an empty one. */
    public TextScorer(Collection<String> corpus) {
        this(corpus, Map.of());
    }

    /**
     * Counts a corpus that fits in memory.
     *
     * @param options method options by their names on the command line, such as {@code weighting} or {@code preset}
     */
    public TextScorer(Collection<String> corpus, Map<String, String> options) {
        method = Spelling.DASHED.inErrorsOf(() -> {
            Options given = Options.of(MethodOptions.ALL, options);
            return Method.of(
                    corpus.isEmpty() ? Presets.forPairs(given, "sentences") : Presets.forVectors(given, "sentences"),
                    SmallFiles::localStopWords);
        });
        if (method.lsa() != null) {
            throw new UserError("LSA needs Spark. Set lsa to 0, or use the score command.");
        }
        EmbeddingBlend blend = method.embedding();
        if (blend != null && blend.model() == null) {
            throw new UserError("Two strings have no embedding-column. Name a model.");
        }
        encoder = Optional.ofNullable(blend)
                .map(EmbeddingBlend::model)
                .map(model -> Spelling.DASHED.inErrorsOf(
                        () -> ModelLoader.load(Storage.withoutSpark(Map.of()), model, System.err::println)))
                .map(SentenceEncoder::of)
                .orElse(null);
        analyzer = new ThreadLocalAnalyzer(method.analysis());
        Counted counted = count(corpus.stream()
                .filter(text -> corpusDigests.add(identity(text)))
                .toList());
        this.corpus = CorpusStatistics.of(counted.dictionary, counted.documents);
        long documents = this.corpus.size().documents();
        Arrays.setAll(vocabularySizes, added -> this.corpus.table().countKept(method, documents + added));
        occurrences = method.needsOccurrences() ? counted.occurrences() : Occurrences.NONE;
    }

    /** The score under the first measure; empty where it is undefined, as for a text without terms. */
    public OptionalDouble score(String a, String b) {
        return scores(a, b).values().iterator().next();
    }

    /** The score under each measure, by name and in order. Both texts count as documents, for this call only. */
    public Map<String, OptionalDouble> scores(String a, String b) {
        List<String> texts = identity(a).equals(identity(b)) ? List.of(a) : List.of(a, b);
        Counted pair = count(texts);
        Counted added = new Counted(
                pair.dictionary,
                IntStream.range(0, texts.size())
                        .filter(i -> !corpusDigests.contains(identity(texts.get(i))))
                        .mapToObj(pair.documents::get)
                        .toList());

        String[] keys = pair.dictionary.toArray();
        CorpusStatistics own = CorpusStatistics.of(added.dictionary, added.documents);
        CorpusSize size = corpus.size().plus(own.size());
        TermTable before = corpus.table().only(keys);
        TermTable after =
                TermTable.merge(List.of(before, own.table()).iterator()).sorted();
        // Only the pair's own terms change their counts, so the corpus's vocabulary is corrected for those alone.
        long gained = after.countKept(method, size.documents()) - before.countKept(method, size.documents());
        long dimensions = vocabularySizes[(int) own.size().documents()] + gained;
        List<Embedding> embeddings = texts.stream()
                .map(text -> encoder == null
                        ? Embedding.NONE
                        : encoder.embed(method.analysis().textOf(text)))
                .toList();
        int dense =
                embeddings.stream().mapToInt(each -> each.values().length).max().orElse(0);
        VectorSpace space = new VectorSpace(dense + dimensions, method.measures());
        Occurrences together = method.needsOccurrences()
                ? Occurrences.concatenate(
                        List.of(occurrences.only(keys), added.occurrences()).iterator())
                : occurrences;

        Weigher weigher = new Weigher(pair.dictionary, after, size, method, Weigher.Unlisted.UNIQUE);
        List<Text> weighed = IntStream.range(0, texts.size())
                .mapToObj(i -> new Text(
                        blend(weigher.vector(pair.documents.get(i)), embeddings.get(i), dense),
                        new PairScorer.Features(weigher.weightedTerms(pair.documents.get(i)), embeddings.get(i)),
                        texts.get(i)))
                .toList();
        int[][] scores = new PairScorer(method, space, together)
                .scores(weighed, List.of(new PairScorer.Pair(0, texts.size() - 1)));
        Map<String, OptionalDouble> byName = new LinkedHashMap<>();
        for (int column = 0; column < scores.length; column++) {
            int score = scores[column][0];
            byName.put(
                    method.columns().get(column).label(),
                    score == Scores.UNDEFINED ? OptionalDouble.empty() : OptionalDouble.of(Scores.toDouble(score)));
        }
        return byName;
    }

    private WeightVector blend(WeightVector terms, Embedding embedding, int size) {
        return method.embedding() == null
                ? terms
                : Blends.withEmbedding(embedding, size, method.embedding().weight(), terms);
    }

    private Digest identity(String text) {
        return Digest.of(method.analysis().textOf(text));
    }

    private Counted count(List<String> texts) {

        TermCounter counter = new TermCounter(method.weighting().needsDegrees(), false);
        List<TermCounts> documents = new ArrayList<>();
        for (String text : texts) {
            analyzer.analyze(text, counter);
            documents.add(counter.takeCounts());
        }
        return new Counted(counter.dictionary(), documents);
    }
}
