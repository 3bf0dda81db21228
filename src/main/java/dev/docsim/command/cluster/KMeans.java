package dev.docsim.command.cluster;

import dev.docsim.vector.LsaBasis;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lloyd's k-means from a greedy k-means++ start. Unlike MLlib's, its result depends on the points' order and the seed
 * alone: not on partitions, threads or the machine's BLAS.
 */
final class KMeans implements Serializable {
    private static final int MAX_ROUNDS = 50;

    /** A fit has converged once at most this share of the points changes cluster in a round. */
    private static final double TOLERANCE = 0.001;

    private final List<float[]> centres;

    private KMeans(List<float[]> centres) {
        this.centres = centres;
    }

    /** The lowest-cost of several fits to unit vectors. If most points are equal, some centres stay unused. */
    static KMeans fit(List<float[]> points, int k, int starts, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<PointBatch> batches = PointBatch.of(points);
        return Stream.generate(() -> converge(points, batches, initialCentres(points, batches, k, random)))
                .limit(starts)
                .map(model -> Map.entry(model, model.cost(batches)))
                .min(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    /** Each centre is the best of a few points, drawn by their squared distance from the centres so far. */
    private static List<float[]> initialCentres(
            List<float[]> points, List<PointBatch> batches, int k, SplittableRandom random) {
        List<float[]> centres = new ArrayList<>();
        double[] minDistances = new double[points.size()];
        // The greatest squared distance between points of length 1.
        Arrays.fill(minDistances, 4);
        while (centres.size() < k) {
            double[] soFar = minDistances;
            List<float[]> trials = Stream.generate(() -> points.get(weightedDraw(soFar, random)))
                    .limit(2 + (int) StrictMath.log(k))
                    .toList();
            List<double[]> distances = trials.parallelStream()
                    .map(trial -> withCentre(soFar, batches, trial))
                    .toList();
            double[] costs = distances.stream().mapToDouble(KMeans::sum).toArray();
            int best = IntStream.range(0, costs.length)
                    .reduce((a, b) -> costs[b] < costs[a] ? b : a)
                    .orElseThrow();
            centres.add(trials.get(best));
            minDistances = distances.get(best);
        }
        return centres;
    }

    /** Each point's squared distance from the closest centre, once there is this one too. */
    private static double[] withCentre(double[] minDistances, List<PointBatch> batches, float[] centre) {
        double[] lowered = new double[minDistances.length];
        int point = 0;
        for (PointBatch batch : batches) {
            for (float distance : batch.squaredDistances(centre)) {
                lowered[point] = Math.max(0, Math.min(minDistances[point], distance));
                point++;
            }
        }
        return lowered;
    }

    /** Adds in order. The rounding of a stream's own sum differs between versions of Java. */
    private static double sum(double[] values) {
        return Arrays.stream(values).reduce(0, Double::sum);
    }

    private static int weightedDraw(double[] weights, SplittableRandom random) {
        double remaining = random.nextDouble() * sum(weights);
        int drawn = 0;
        while (drawn + 1 < weights.length && remaining >= weights[drawn]) {
            remaining -= weights[drawn++];
        }
        return drawn;
    }

    private static KMeans converge(List<float[]> points, List<PointBatch> batches, List<float[]> centres) {
        int[] assigned = new int[points.size()];
        Arrays.fill(assigned, -1);
        long moved = points.size();
        for (int round = 0; round < MAX_ROUNDS && moved > TOLERANCE * points.size(); round++) {
            int[] before = assigned;
            int[] now = nearestCentres(batches.parallelStream(), centres).toArray();
            moved = IntStream.range(0, now.length)
                    .filter(point -> now[point] != before[point])
                    .count();
            assigned = now;
            moveToMeans(centres, points, assigned);
        }
        return new KMeans(centres);
    }

    /** A centre without points stays where it is. */
    private static void moveToMeans(List<float[]> centres, List<float[]> points, int[] assigned) {
        int[] sizes = new int[centres.size()];
        Arrays.stream(assigned).forEach(centre -> sizes[centre]++);
        for (int centre = 0; centre < sizes.length; centre++) {
            if (sizes[centre] > 0) {
                centres.set(centre, new float[points.get(0).length]);
            }
        }
        for (int point = 0; point < assigned.length; point++) {
            LsaBasis.addScaled(centres.get(assigned[point]), points.get(point), 1f / sizes[assigned[point]]);
        }
    }

    private double cost(List<PointBatch> batches) {
        return sum(batches.parallelStream()
                .map(batch -> batch.nearest(centres).squaredDistances())
                .flatMapToDouble(
                        distances -> IntStream.range(0, distances.length).mapToDouble(i -> distances[i]))
                .toArray());
    }

    /** Each point's closest centre, the first of equally close ones; -1 for a point without coordinates. */
    IntStream nearest(List<float[]> points) {
        List<PointBatch> batches =
                PointBatch.of(points.stream().filter(point -> point.length > 0).toList());
        PrimitiveIterator.OfInt found =
                nearestCentres(batches.stream(), centres).iterator();
        return points.stream().mapToInt(point -> point.length == 0 ? -1 : found.nextInt());
    }

    private static IntStream nearestCentres(Stream<PointBatch> batches, List<float[]> centres) {
        return batches.flatMapToInt(
                batch -> Arrays.stream(batch.nearest(centres).centres()));
    }
}
