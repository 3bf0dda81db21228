package dev.docsim.ml;

import dev.docsim.UserError;
import dev.docsim.analyzer.Analyzer;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.TermCounter;
import dev.docsim.corpus.TermCounts;
import dev.docsim.embedding.Embedding;
import dev.docsim.embedding.SentenceEncoder;
import dev.docsim.engine.PackedStrings;
import dev.docsim.engine.Storage;
import dev.docsim.input.document.ModelLoader;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.kernel.Block;
import dev.docsim.kernel.InvertedBlock;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.measure.Scores;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.method.Method;
import dev.docsim.output.StoredResult;
import dev.docsim.state.StoredCorpus;
import dev.docsim.vector.FrozenStatistics;
import dev.docsim.vector.VectorLayout;
import dev.docsim.vector.Vocabulary;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds a new text's neighbours among the documents of a job's run, in memory and without Spark. It uses the run's
 * method and statistics, which no query changes. Immutable, and safe for many threads.
 */
public final class NeighborIndex {
    /** A posting is a row and a float64. */
    private static final int BYTES_PER_POSTING = 12;

    /** While a partition is indexed, its terms are held as counts, as vectors and as a block. */
    private static final int WORKING_BYTES_PER_POSTING = 40;

    private static final int BYTES_PER_DOCUMENT = 120;
    private static final int BYTES_PER_HASH = 40;

    /** The rest is left to the application, and to the analyzer's model and caches. */
    private static final double SHARE_OF_HEAP = 0.7;

    private final ThreadLocalAnalyzer analyzer;
    private final FrozenStatistics statistics;
    private final @Nullable SentenceEncoder encoder;
    private final VectorSpace space;
    private final List<String> notes;
    private final List<Partition> partitions = new ArrayList<>();

    /** The run's shingles, where the method has hashes. It is only read once the index is built. */
    private final Long2IntOpenHashMap shingleNumbers = new Long2IntOpenHashMap();

    /** A document of the run, and its score under the run's first measure. */
    public record Neighbor(String id, double score) {}

    private record Partition(PackedStrings ids, InvertedBlock block) {}

    private record Candidate(int score, int partition, int row) {}

    /** Stops as soon as it is clear that the index would be too large. */
    private NeighborIndex(StoredResult result, long maxBytes) {
        if (result.manifest().options().containsKey(SideOptions.SAME.name())) {
            throw new UserError(Storage.display(result.folder())
                    + " compares only documents that agree in some columns, which a text alone does not have. "
                    + "Open a run of a job without same.");
        }
        StoredCorpus corpus = StoredCorpus.open(result, maxBytes);
        statistics = corpus.statistics();
        notes = corpus.notes();
        notes.forEach(System.err::println);
        Method method = statistics.method();
        analyzer = new ThreadLocalAnalyzer(method.analysis());
        EmbeddingBlend blend = method.embedding();
        encoder = blend == null || blend.model() == null
                ? null
                : SentenceEncoder.of(ModelLoader.load(result.storage(), blend.model(), System.err::println));
        VectorLayout layout = statistics.layout();
        long terms = result.manifest().count("vocabulary");
        space = new VectorSpace(method.hasHashes() ? terms : layout.dimensions(), method.measures()).forRanking();
        int dense = layout.terms().start();
        long bytes = terms
                * ((method.hasHashes() ? BYTES_PER_HASH : Vocabulary.BYTES_PER_TERM)
                        + (long) Integer.BYTES * corpus.parts().count()
                        + (long) Float.BYTES * dense);
        for (int partition = 0; partition < corpus.parts().count(); partition++) {
            AnalyzedPart part = corpus.parts().read(partition, partition, new int[0]);
            long postings = part.documents(Side.STORED)
                    .mapToLong(at -> dense
                            + (method.hasHashes()
                                    ? part.length(at)
                                    : part.termCounts(at).size()))
                    .sum();
            bytes += BYTES_PER_POSTING * postings + (long) BYTES_PER_DOCUMENT * part.size();
            if (bytes + WORKING_BYTES_PER_POSTING * postings > maxBytes) {
                throw StoredCorpus.tooLarge(result, maxBytes);
            }
            partitions.add(index(part));
        }
        Analyzer.preload(method.analysis());
    }

    /**
     * Reads a run into memory. Afterwards the job may replace or delete it.
     *
     * @param location a job's output, for its latest run, or one run's folder
     * @throws UserError if the run cannot be searched, or would not fit in the heap
     */
    public static NeighborIndex open(String location) throws IOException {
        return open(location, (long) (SHARE_OF_HEAP * Runtime.getRuntime().maxMemory()));
    }

    static NeighborIndex open(String location, long maxBytes) throws IOException {
        return new NeighborIndex(StoredResult.open(Storage.withoutSpark(Map.of()), location), maxBytes);
    }

    /** What {@link #open} printed to standard error about the run, such as that the analyzer has changed since. */
    public List<String> notes() {
        return notes;
    }

    private Partition index(AnalyzedPart part) {
        List<String> ids =
                part.documents(Side.STORED).mapToObj(part.infos()::id).toList();
        part.documents(Side.STORED)
                .mapToObj(part::termCounts)
                .flatMapToLong(counts -> Arrays.stream(counts.hashes()))
                .forEach(hash -> shingleNumbers.putIfAbsent(hash, shingleNumbers.size()));
        BiFunction<TermCounts, Embedding, WeightVector> weigh =
                vectors(part.analyses().dictionary());
        List<WeightVector> vectors = part.documents(Side.STORED)
                .mapToObj(at -> weigh.apply(part.termCounts(at), part.embedding(at)))
                .toList();
        return new Partition(PackedStrings.of(ids), new InvertedBlock(new Block(vectors, space)));
    }

    /**
     * The {@code k} closest documents that score above 0, best first and ties by id. The text is read as a table's cell
     * is. A term that the run has not seen has no weight, but counts under Jaccard and containment.
     */
    public List<Neighbor> neighbors(String text, int k) {
        if (encoder == null && statistics.embeddingSize() > 0) {
            throw new UserError("The run took its embeddings from a column. Give the text's embedding too.");
        }
        return neighbors(
                text,
                encoder == null
                        ? Embedding.NONE
                        : encoder.embed(statistics.method().analysis().textOf(text)),
                k);
    }

    /** The same for a run that took its embeddings from a column, given the text's own. */
    public List<Neighbor> neighbors(String text, float[] embedding, int k) {
        if (embedding.length != statistics.embeddingSize()
                || !Double.isFinite(new Embedding(embedding, false).norm())) {
            throw new UserError(
                    "The embedding must have " + statistics.embeddingSize() + " finite numbers, as the run's do.");
        }
        return neighbors(text, Embedding.of(embedding), k);
    }

    private List<Neighbor> neighbors(String text, Embedding embedding, int k) {
        if (k < 1) {
            throw new UserError("k must be at least 1, not " + k + ".");
        }
        Block query = new Block(List.of(vector(text, embedding)), space);
        Comparator<Candidate> bestFirst = Comparator.comparingInt(Candidate::score)
                .reversed()
                .thenComparingInt(Candidate::partition)
                .thenComparingInt(Candidate::row);
        PriorityQueue<Candidate> best = new PriorityQueue<>(bestFirst.reversed());
        // Documents come in the order of their ids, so one that only ties the k-th best is behind it.
        int floor = 0;
        for (int partition = 0; partition < partitions.size(); partition++) {
            int[] scores = partitions.get(partition).block().scores(query);
            for (int row = 0; row < scores.length; row++) {
                if (scores[row] > floor) {
                    best.add(new Candidate(scores[row], partition, row));
                    if (best.size() > k) {
                        best.remove();
                    }
                    floor = best.size() == k ? best.element().score() : 0;
                }
            }
        }
        return best.stream().sorted(bestFirst).map(this::neighbor).toList();
    }

    private Neighbor neighbor(Candidate found) {
        return new Neighbor(partitions.get(found.partition()).ids().get(found.row()), Scores.toDouble(found.score()));
    }

    private WeightVector vector(String text, Embedding embedding) {
        TermCounter counter = new TermCounter(statistics.method().weighting().needsDegrees(), false);
        analyzer.analyze(text, counter);
        TermCounts counts = counter.takeCounts();
        return vectors(counter.dictionary()).apply(counts, embedding);
    }

    private BiFunction<TermCounts, Embedding, WeightVector> vectors(PackedStrings dictionary) {
        return statistics.method().hasHashes()
                ? (counts, embedding) -> setOfHashes(counts)
                : statistics.vectors(dictionary);
    }

    private WeightVector setOfHashes(TermCounts counts) {
        LongOpenHashSet distinct = new LongOpenHashSet(counts.hashes());
        int[] known = distinct.longStream()
                .filter(shingleNumbers::containsKey)
                .mapToInt(shingleNumbers::get)
                .sorted()
                .toArray();
        return WeightVector.ofSet(known, distinct.size());
    }
}
