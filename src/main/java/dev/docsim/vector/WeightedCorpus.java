package dev.docsim.vector;

import static java.util.Objects.requireNonNull;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.CorpusCounts;
import dev.docsim.corpus.PackedAnalyses;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.meaning.Occurrences;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.method.Method;
import dev.docsim.method.PairScorer;
import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import dev.docsim.weight.CorpusSize;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * A corpus with a vector for each document.
 *
 * @param undefined how many documents have no score under the first measure
 */
public record WeightedCorpus(
        Corpus corpus, Vocabulary vocabulary, Model model, JavaRDD<WeightedPart> parts, long undefined) {

    /**
     * What a task needs in order to weigh documents and to score chosen pairs of them.
     *
     * @param topics null unless the layout has LSA
     * @param occurrences null unless the method needs them
     */
    public record Model(
            Method method,
            BroadcastValue<TermTable> table,
            Weigher.Unlisted unlisted,
            CorpusSize size,
            VectorLayout layout,
            @Nullable BroadcastValue<LsaBasis> topics,
            @Nullable BroadcastValue<Occurrences> occurrences)
            implements Serializable {
        public VectorSpace space() {
            return new VectorSpace(layout.dimensions(), method.measures());
        }

        public Weigher weigher(AnalyzedPart part) {
            return new Weigher(part.analyses().dictionary(), table.get(), size, method, unlisted);
        }

        public PairScorer scorer() {
            return new PairScorer(method, space(), occurrences == null ? Occurrences.NONE : occurrences.get());
        }

        /** The key of the term at a coordinate of the terms' segment. A hashed shingle's has no text. */
        public String termKey(int coordinate) {
            return method.hasHashes()
                    ? Term.key(TermKind.SHINGLES, "")
                    : table.get().key(coordinate - layout.terms().start());
        }

        private PackedVectors weigh(AnalyzedPart part) {
            Weigher weigher = weigher(part);
            PackedAnalyses analyses = part.analyses();
            return PackedVectors.of(
                    analyses.size(), analyses.entries(), row -> weigher.vector(analyses.termCounts(row)), space());
        }
    }

    /** Runs the stages that count and weigh. */
    public static WeightedCorpus of(Engine engine, Corpus corpus, Method method) {
        if (method.hasHashes()) {
            return ofHashes(engine, corpus, method);
        }
        Vocabulary vocabulary = engine.stages().time("count", () -> Vocabulary.count(engine, corpus, method));
        BroadcastValue<Occurrences> occurrences = method.needsOccurrences()
                ? engine.stages().time("count", () -> engine.broadcast(OccurrenceIndexer.of(corpus, vocabulary)))
                : null;
        VectorLayout layout = VectorLayout.ofTerms(vocabulary.size());
        return weigh(
                engine,
                corpus,
                vocabulary,
                new Model(
                        method,
                        vocabulary.shared(),
                        Weigher.Unlisted.UNIQUE,
                        corpus.counts().size(),
                        layout,
                        null,
                        occurrences));
    }

    private static WeightedCorpus ofHashes(Engine engine, Corpus corpus, Method method) {
        ShingleSets sets = engine.stages().time("count", () -> ShingleSets.of(corpus));
        Vocabulary vocabulary = Vocabulary.of(engine, TermTable.of(List.of(), List.of()), sets.distinct());
        Model model = new Model(
                method,
                vocabulary.shared(),
                Weigher.Unlisted.UNIQUE,
                corpus.counts().size(),
                VectorLayout.ofTerms(sets.distinct()),
                null,
                null);
        JavaRDD<WeightedPart> parts = Rdds.zip(corpus.parts(), sets.vectors(), WeightedPart::new);
        return new WeightedCorpus(
                corpus, vocabulary, model, parts, corpus.counts().count(ReadStatus.EMPTY));
    }

    /** Weighs a corpus under a stored run's statistics, with all the method's segments. */
    public static WeightedCorpus of(Engine engine, Corpus corpus, FrozenStatistics statistics) {
        if (statistics.method().hasHashes()) {
            return ofHashes(engine, corpus, statistics.method());
        }
        Vocabulary vocabulary = Vocabulary.of(engine, statistics.table(), statistics.vocabularySize());
        VectorLayout layout = VectorLayout.ofTerms(vocabulary.size());
        WeightedCorpus terms = weigh(
                engine,
                corpus,
                vocabulary,
                new Model(
                        statistics.method(),
                        vocabulary.shared(),
                        statistics.unlisted(),
                        statistics.size(),
                        layout,
                        null,
                        null));
        LsaBasis topics = statistics.topics();
        return (topics == null ? terms : terms.withTopics(engine, () -> topics)).withEmbedding(engine);
    }

    private static WeightedCorpus weigh(Engine engine, Corpus corpus, Vocabulary vocabulary, Model model) {
        return engine.stages()
                .time(
                        "weigh",
                        () -> withVectors(
                                corpus, vocabulary, model, corpus.parts().map(model::weigh)));
    }

    private static WeightedCorpus withVectors(
            Corpus corpus, Vocabulary vocabulary, Model model, JavaRDD<PackedVectors> vectors) {
        JavaRDD<WeightedPart> parts = Rdds.zip(corpus.parts(), Rdds.cached(vectors), WeightedPart::new);
        long undefined = parts.map(part -> part.source()
                        .distinctPositions()
                        .filter(part::isUndefined)
                        .count())
                .fold(0L, Long::sum);
        return new WeightedCorpus(corpus, vocabulary, model, parts, undefined);
    }

    /** With the method's dense segments in every vector: LSA's topics, and the embedding. */
    public WeightedCorpus blended(Engine engine) {
        Method.Lsa lsa = method().lsa();
        return (lsa == null
                        ? this
                        : withTopics(engine, () -> TruncatedSvd.fit(this, lsa.dimensions(), method().seed())))
                .withEmbedding(engine);
    }

    private WeightedCorpus withTopics(Engine engine, Supplier<LsaBasis> basis) {
        return engine.stages().time("lsa", () -> {
            BroadcastValue<LsaBasis> topics = engine.broadcast(basis.get());
            double weight = requireNonNull(method().lsa()).weight();
            VectorLayout layout = model.layout().withTopics(topics.get().dimensions(), weight);
            return withSegment(
                    layout,
                    topics,
                    (part, row) -> topics.get().blend(part.vectors().get(row), weight));
        });
    }

    /** With the embedding in every vector, if the method has one. */
    public WeightedCorpus withEmbedding(Engine engine) {
        EmbeddingBlend blend = method().embedding();
        if (blend == null) {
            return this;
        }
        int size = counts().embeddingSize();
        return engine.stages()
                .time(
                        "weigh",
                        () -> withSegment(
                                model.layout().withEmbedding(size, blend.weight()),
                                model.topics(),
                                (part, row) -> Blends.withEmbedding(
                                        part.source().analyses().embedding(row),
                                        size,
                                        blend.weight(),
                                        part.vectors().get(row))));
    }

    /** The layout has one more segment at its start, with which {@code blend} gives the vector of a row of analyses. */
    private WeightedCorpus withSegment(
            VectorLayout layout, @Nullable BroadcastValue<LsaBasis> topics, RowVectors blend) {
        Model wider =
                new Model(method(), model.table(), model.unlisted(), model.size(), layout, topics, model.occurrences());
        int added = 1 + (int) layout.segments().get(0).size();
        return withVectors(corpus, vocabulary, wider, parts.map(part -> {
            int rows = part.vectors().rows();
            int entries = Math.addExact(part.vectors().values().length, Math.multiplyExact(rows, added));
            return PackedVectors.of(rows, entries, row -> blend.of(part, row), wider.space());
        }));
    }

    private interface RowVectors extends Serializable {
        WeightVector of(WeightedPart part, int row);
    }

    public Method method() {
        return model.method();
    }

    public VectorSpace space() {
        return model.space();
    }

    /** The first input's kept columns. */
    public List<KeptColumn> columns() {
        return corpus.input().columns(Side.INPUT);
    }

    public CorpusCounts counts() {
        return corpus.counts();
    }
}
