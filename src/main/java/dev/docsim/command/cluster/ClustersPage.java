package dev.docsim.command.cluster;

import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import dev.docsim.kernel.Block;
import dev.docsim.kernel.ExactScorer;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.measure.Measures;
import dev.docsim.measure.Scores;
import dev.docsim.output.OutputOptions;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.report.Entry;
import dev.docsim.report.Links;
import dev.docsim.report.PageContent;
import dev.docsim.report.Seriation;
import dev.docsim.vector.WeightedCorpus;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * The page of {@code cluster}. An entry's category is its cluster's number, and its score the cosine to that cluster's
 * centre. Its facts are the number of the next closest cluster, and the cosine to that.
 */
final class ClustersPage {
    /** With more, the map would be unreadable, and ordering them slow. */
    private static final int MAX_ON_MAP = 60;

    private ClustersPage() {}

    /** The centroids come in the order of their numbers. */
    static PageContent of(Pipeline pipeline, WeightedCorpus corpus, JavaRDD<int[]> assigned, List<Centroid> centroids) {
        VectorSpace cosine = new VectorSpace(corpus.space().dimensions(), List.of(Measures.COSINE));
        Block centres = new Block(centroids.stream().map(Centroid::vector).toList(), cosine);
        BroadcastValue<Block> shared = pipeline.engine().broadcast(centres);
        List<Integer> clusters = centroids.stream().map(Centroid::cluster).toList();
        JavaRDD<List<Entry>> entries = Rdds.zip(corpus.parts(), assigned, (part, own) -> {
            ScoredPairs nearest = Centroid.nearest(part, shared.get(), 2);
            return part.source()
                    .documents(Side.INPUT)
                    .mapToObj(at -> entry(at, clusters.indexOf(own[at]), nearest))
                    .toList();
        });
        List<String> names = centroids.stream()
                .map(centroid -> pipeline.get(OutputOptions.NO_SNIPPETS) ? "" : centroid.name())
                .toList();
        return new PageContent("cluster", entries, Map.of("names", names, "order", order(centres)));
    }

    private static Entry entry(int position, int cluster, ScoredPairs nearest) {
        int score = Scores.UNDEFINED;
        List<Object> next = List.of();
        for (int at = nearest.to(position) - 1; cluster >= 0 && at >= nearest.from(position); at--) {
            if (nearest.others()[at] == cluster) {
                score = nearest.scores()[0][at];
            } else {
                next = List.of(nearest.others()[at] + 1, nearest.scores()[0][at]);
            }
        }
        return new Entry(position, true, score, cluster < 0 ? "" : Integer.toString(cluster + 1), next, Links.NONE);
    }

    /** The numbers of the largest clusters, with similar ones adjacent. */
    private static List<Integer> order(Block centres) {
        int size = Math.min(MAX_ON_MAP, centres.rows());
        ExactScorer scorer = new ExactScorer(centres, centres);
        double[][] scores = IntStream.range(0, size)
                .mapToObj(a -> IntStream.range(0, size)
                        .mapToDouble(b -> Math.max(0, scorer.score(a, b, 0)))
                        .toArray())
                .toArray(double[][]::new);
        return Seriation.order(scores).stream().map(index -> index + 1).toList();
    }
}
