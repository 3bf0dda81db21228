package dev.docsim.command.cluster;

import static dev.docsim.option.Option.Trait.REQUIRED;
import static dev.docsim.option.OptionGroup.COMMAND;
import static java.util.Objects.requireNonNull;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import dev.docsim.kernel.Block;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.measure.Measures;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.method.Method;
import dev.docsim.method.MethodOptions;
import dev.docsim.option.Option;
import dev.docsim.option.ValueType;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.Workload;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import dev.docsim.vector.LsaBasis;
import dev.docsim.vector.RandomSample;
import dev.docsim.vector.TruncatedSvd;
import dev.docsim.vector.WeightedCorpus;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.api.java.JavaRDD;

/** Groups documents by topic: k-means on their LSA vectors of length 1, then refinement on their terms. */
public final class Cluster extends Command {
    public static final Option<String> INPUT = CommandOptions.INPUT;

    public static final Option<Integer> CLUSTERS =
            Option.of(COMMAND, "clusters", ValueType.integer(1), REQUIRED).help("K", "How many groups to form.");

    private static final int DEFAULT_DIMENSIONS = 50;

    /** k-means finds only a local optimum, so the best of several starts is kept. Smaller samples get more. */
    private static final int MIN_STARTS = 2;

    private static final int MAX_STARTS = 10;

    /** Bounds what comes to the driver: the sample's documents times their dimensions. */
    private static final int MAX_SAMPLE_VALUES = 40_000_000;

    /** The centres are fitted to a sample of about this size, and then every document is assigned to one. */
    private static final int SAMPLE_SIZE = 30_000;

    /** Rounds of reassignment by term vectors, since LSA blurs the words that tell related topics apart. */
    private static final int REFINEMENTS = 4;

    /** {@code assigned} has each position's cluster, or -1 for none. */
    private record Clustering(JavaRDD<int[]> assigned, List<Centroid> centroids, WeightedCorpus blended) {}

    /** Clusters are numbered from 1 by falling size. */
    private record Name(int number, String terms) implements Serializable {}

    public Cluster() {
        super("cluster", "Topic groups, each named by its most typical terms.");
    }

    @Override
    public ResultBuilder run(Pipeline given) {
        Pipeline pipeline = given.withTermTexts();
        int clusters = pipeline.get(CLUSTERS);
        SortedDocuments documents = pipeline.readInput();
        checkEnough(pipeline, documents.count(), "documents");
        WeightedCorpus corpus = pipeline.weighTerms(pipeline.analyze(documents, Workload.withoutJoin(documents)));
        Engine engine = pipeline.engine();

        long seed = corpus.method().seed();
        LsaBasis basis = pipeline.time("lsa", () -> TruncatedSvd.fit(corpus, dimensions(corpus, clusters), seed));
        EmbeddingBlend embedding = corpus.method().embedding();
        Directions topics = new Directions(
                engine.broadcast(basis), corpus.counts().embeddingSize(), embedding == null ? 0 : embedding.weight());
        BroadcastValue<KMeans> model = engine.broadcast(pipeline.time("cluster", () -> fit(pipeline, corpus, topics)));
        Clustering clustering =
                pipeline.time("cluster", () -> refine(engine, corpus, assign(corpus, topics, model), clusters));
        Map<Integer, Name> names = new HashMap<>();
        for (Centroid centroid : clustering.centroids()) {
            names.put(centroid.cluster(), new Name(names.size() + 1, centroid.name()));
        }

        List<Column> fixed = Column.concat(Column.texts("id"), Column.integers("cluster"), Column.texts("terms"));
        JavaRDD<Rows> rows =
                Rdds.zip(corpus.corpus().parts(), clustering.assigned(), (part, own) -> rows(part, own, names));
        String tooFewNote =
                "The documents are too alike for " + clusters + " clusters, and form only " + names.size() + ".";
        long size = corpus.counts().documents();
        return new ResultBuilder(pipeline, corpus, Column.withKept(fixed, corpus.columns()), rows, size)
                .answering(
                        answer(clustering.centroids()),
                        () -> ClustersPage.of(
                                pipeline, clustering.blended(), clustering.assigned(), clustering.centroids()))
                .using(MethodOptions.SEED, MethodOptions.WEIGHTING)
                .ignoring(MethodOptions.MEASURE, MethodOptions.WORD_SIMILARITY, MethodOptions.LSA_WEIGHT)
                .withNotes(names.size() < clusters ? List.of(tooFewNote) : List.of());
    }

    private static String answer(List<Centroid> bySize) {
        return "Formed " + Plural.of(bySize.size(), "cluster") + " of "
                + Plural.number((double) bySize.get(bySize.size() - 1).size()) + " to "
                + Plural.of(bySize.get(0).size(), "document") + ".";
    }

    private static void checkEnough(Pipeline pipeline, long count, String what) {
        if (count < pipeline.get(CLUSTERS)) {
            throw new UserError(pipeline.get(INPUT) + " has " + count + " " + what + ", too few for --clusters "
                    + pipeline.get(CLUSTERS) + ". Ask for fewer.");
        }
    }

    /** At least two dimensions for each cluster, since near-copies use some up, and far fewer than documents. */
    private static int dimensions(WeightedCorpus corpus, int clusters) {
        Method.Lsa given = corpus.method().lsa();
        long forCorpus = Math.min(DEFAULT_DIMENSIONS, corpus.counts().documents() / 8);
        return given != null ? given.dimensions() : (int) Math.min(1000, Math.max(2L * clusters, forCorpus));
    }

    private static KMeans fit(Pipeline pipeline, WeightedCorpus corpus, Directions topics) {
        int clusters = pipeline.get(CLUSTERS);
        int maxSize = MAX_SAMPLE_VALUES / Math.max(1, topics.size());
        long size = Math.min(Math.max(SAMPLE_SIZE, 200L * clusters), maxSize);
        RandomSample.Items withTerms =
                part -> part.distinctPositions().filter(position -> part.status(position) == ReadStatus.OK);
        RandomSample sample =
                RandomSample.draw(corpus, withTerms, (part, at) -> part.text(at).high(), (int) size);
        RandomSample.Reader<float[]> reader = (part, positions) ->
                Arrays.stream(positions).mapToObj(at -> topics.of(part, at)).toList();
        List<float[]> directions = new ArrayList<>(sample.collect(corpus, reader));
        directions.removeIf(direction -> direction.length == 0);
        checkEnough(pipeline, directions.size(), "documents that share a term with another");
        int starts = Math.max(MIN_STARTS, Math.min(MAX_STARTS, 4 * SAMPLE_SIZE / directions.size()));
        return KMeans.fit(directions, clusters, starts, corpus.method().seed());
    }

    private static Clustering refine(Engine engine, WeightedCorpus corpus, JavaRDD<int[]> start, int clusters) {
        WeightedCorpus blended = corpus.withEmbedding(engine);
        VectorSpace cosine = new VectorSpace(blended.space().dimensions(), List.of(Measures.COSINE));
        Clustering clustering = new Clustering(start, Centroid.of(corpus, start, clusters), blended);
        for (int round = 0; round < REFINEMENTS; round++) {
            Stream<WeightVector> vectors = clustering.centroids().stream().map(Centroid::vector);
            BroadcastValue<Block> centroids = engine.broadcast(new Block(vectors.toList(), cosine));
            JavaRDD<int[]> assigned = Rdds.cached(Rdds.zip(blended.parts(), start, (part, own) -> {
                ScoredPairs best = Centroid.nearest(part, centroids.get(), 1);
                return IntStream.range(0, own.length)
                        .map(at -> own[at] < 0 || best.from(at) == best.to(at) ? -1 : best.others()[best.from(at)])
                        .toArray();
            }));
            clustering = new Clustering(assigned, Centroid.of(corpus, assigned, clusters), blended);
        }
        return clustering;
    }

    private static JavaRDD<int[]> assign(WeightedCorpus corpus, Directions topics, BroadcastValue<KMeans> model) {
        return Rdds.cached(corpus.parts().map(part -> {
            List<Integer> positions =
                    IntStream.range(0, part.source().size()).boxed().toList();
            KMeans fitted = model.get();
            return ListUtils.partition(positions, PointBatch.MAX_POINTS).stream()
                    .flatMapToInt(some -> fitted.nearest(
                            some.stream().map(at -> topics.of(part, at)).toList()))
                    .toArray();
        }));
    }

    private static Rows rows(AnalyzedPart part, int[] assigned, Map<Integer, Name> names) {
        PackedInfos infos = part.infos();
        int[] positions = part.documents(Side.INPUT).toArray();
        return sink -> {
            for (int position : positions) {
                sink.text(infos.id(position));
                if (assigned[position] < 0) {
                    sink.empty();
                    sink.empty();
                } else {
                    Name name = requireNonNull(names.get(assigned[position]));
                    sink.integer(name.number());
                    sink.text(name.terms());
                }
                infos.cells(position).forEach(sink::text);
                sink.endRow();
            }
        };
    }
}
