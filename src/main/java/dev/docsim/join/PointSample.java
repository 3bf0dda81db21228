package dev.docsim.join;

import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.VectorSpace;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** An evenly spread sample of points on the driver, for estimating the distribution of scores. */
public record PointSample(List<Point> points, VectorSpace space) {
    private static final int DENSITY_SAMPLE_SIZE = 400;

    public static PointSample of(JavaRDD<List<Point>> all, long total, int wanted, VectorSpace space) {
        return new PointSample(Rdds.collectAll(subsample(all, total, wanted)), space);
    }

    /** About {@code wanted} out of {@code total} points, or all of them. */
    public static JavaRDD<List<Point>> subsample(JavaRDD<List<Point>> all, long total, int wanted) {
        double stride = Math.max(1, (double) total / wanted);
        return all.mapPartitionsWithIndex(
                (partition, only) -> Iterators.map(only, points -> subsample(points, partition, stride)), false);
    }

    private static List<Point> subsample(List<Point> points, int partition, double stride) {
        return DoubleStream.iterate(stride * startOffset(partition), at -> at < points.size(), at -> at + stride)
                .mapToObj(at -> points.get((int) at))
                .toList();
    }

    /** Golden-ratio offsets spread evenly from 0 to 1, so that partitions smaller than the stride are sampled too. */
    private static double startOffset(int partition) {
        return (0.5 + partition * (Math.sqrt(5) - 1) / 2) % 1;
    }

    /** Each point's later partners that reach a published score. */
    public ScoredPairs pairs(int minScore) {
        PointBlock block = PointBlock.of(0, points, space, PointBlock.Copies.KEEP);
        return block.scan(block, true, minScore).next(points.size());
    }

    /**
     * The key before which about {@code maxPairs} pairs reach a published score; {@link Long#MAX_VALUE} if all points
     * have fewer. At least two points are before it.
     */
    public static long cutAfterPairs(
            JavaRDD<List<Point>> all, long total, VectorSpace space, int minScore, double maxPairs) {
        if (total * (total - 1.0) / 2 <= maxPairs) {
            return Long.MAX_VALUE;
        }
        // The more points there are, the smaller the share that a group with that many pairs has of them.
        PointSample sample = of(
                all, total, (int) Math.max(DENSITY_SAMPLE_SIZE, Math.min(4000, 2 * Math.sqrt((double) total))), space);
        int size = sample.points.size();
        ScoredPairs withEarlier = sample.pairs(minScore).transpose(size);
        double pairsPerSampledPair = Math.pow((double) total / size, 2);
        return IntStream.range(2, size)
                .filter(point -> withEarlier.to(point) * pairsPerSampledPair > maxPairs)
                .mapToLong(point -> sample.points.get(point).key())
                .findFirst()
                .orElse(Long.MAX_VALUE);
    }

    /** About what share of all pairs reach a published score; 1 where there are too few for it to matter. */
    public static double density(JavaRDD<List<Point>> all, long total, VectorSpace space, int minScore) {
        if (total <= 4 * DENSITY_SAMPLE_SIZE) {
            return 1;
        }
        PointSample sample = of(all, total, DENSITY_SAMPLE_SIZE, space);
        int size = sample.points.size();
        return sample.pairs(minScore).size() / Math.max(1, size * (size - 1.0) / 2);
    }
}
