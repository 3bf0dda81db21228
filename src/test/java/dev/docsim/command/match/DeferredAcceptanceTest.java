package dev.docsim.command.match;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.docsim.DenseOracle;
import dev.docsim.Run;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.Joiner;
import dev.docsim.join.Point;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.measure.Measures;
import dev.docsim.measure.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The assignment from truncated lists, against the greedy rule over all pairs of sets under Jaccard. */
class DeferredAcceptanceTest {
    private static final int PARTITIONS = 3;

    private record Pair(long query, long candidate, long score) {}

    /** Sets of few terms tie often. A share of the points are copies of three sets, which both sides have. */
    private static List<Point> generatePoints(
            Random random, int side, int count, int termCount, double copyShare, int stratumCount) {
        int partitionSize = getPartitionSize(count);
        return IntStream.range(0, count)
                .mapToObj(index -> {
                    int[] terms = random.nextDouble() < copyShare
                            ? new int[] {0, 1, 2 + random.nextInt(3)}
                            : random.ints(1 + random.nextInt(6), 0, termCount)
                                    .distinct()
                                    .sorted()
                                    .toArray();
                    long key = Keys.of(index / partitionSize, 2 * (index % partitionSize) + side);
                    // Some queries are in one group with a candidate, as when both inputs are one file.
                    long group = index % 4 == 0 ? -1 - index : key;
                    long stratum = stratumCount == 0 ? 0 : 1 + random.nextInt(stratumCount);
                    return new Point(key, group, stratum, WeightVector.ofSet(terms, terms.length));
                })
                .toList();
    }

    private static int getPartitionSize(int count) {
        return (count + PARTITIONS - 1) / PARTITIONS;
    }

    private static JavaRDD<List<Point>> distribute(List<Point> points) {
        return Rdds.distribute(
                Run.engine().spark(),
                Lists.partition(points, getPartitionSize(points.size())).stream()
                        .map(List::copyOf)
                        .toList());
    }

    private static long computeJaccard(Point query, Point candidate) {
        int[] left = query.vector().terms();
        int[] right = candidate.vector().terms();
        long shared = Arrays.stream(left)
                .filter(term -> Arrays.binarySearch(right, term) >= 0)
                .count();
        return shared == 0
                ? 0
                : DenseOracle.round((double) shared / (left.length + right.length - shared))
                        .unscaledValue()
                        .longValue();
    }

    private static List<Pair> assignGreedily(List<Point> queries, List<Point> candidates) {
        List<Pair> pairs = new ArrayList<>();
        for (Point query : queries) {
            for (Point candidate : candidates) {
                if (query.group() != candidate.group() && query.stratum() == candidate.stratum()) {
                    pairs.add(new Pair(query.key(), candidate.key(), computeJaccard(query, candidate)));
                }
            }
        }
        // The sort is stable, so ties stay in the order of keys.
        pairs.sort(Comparator.comparingLong(Pair::score).reversed());
        Set<Long> assignedKeys = new HashSet<>();
        List<Pair> assigned = new ArrayList<>();
        for (Pair pair : pairs) {
            if (pair.score() > 0 && !assignedKeys.contains(pair.query()) && assignedKeys.add(pair.candidate())) {
                assignedKeys.add(pair.query());
                assigned.add(pair);
            }
        }
        return assigned;
    }

    @ParameterizedTest
    @CsvSource({
        // seed, queries, candidates, terms, share of copies, strata, k, block size
        "1, 700, 700, 40, 0.0, 0, 1, 0",
        "2, 600, 800, 12, 0.5, 0, 3, 0",
        "3, 900, 500, 25, 0.9, 0, 10, 400",
        "4, 500, 500, 8, 0.3, 5, 2, 180"
    })
    void theAssignmentEqualsTheGreedyRuleOverAllPairs(
            long seed,
            int queryCount,
            int candidateCount,
            int termCount,
            double copyShare,
            int stratumCount,
            int k,
            int blockSize) {
        Random random = new Random(seed);
        List<Point> queries = generatePoints(random, 0, queryCount, termCount, copyShare, stratumCount);
        List<Point> candidates = generatePoints(random, 1, candidateCount, termCount, copyShare, stratumCount);
        JoinRequest.TopK request = new JoinRequest.TopK(
                new VectorSpace(termCount, List.of(Measures.JACCARD)),
                distribute(queries),
                distribute(candidates),
                k,
                Threshold.ABOVE_ZERO);

        List<Pair> assigned = new ArrayList<>();
        for (long[] pairs : new DeferredAcceptance(request, PARTITIONS, blockSize)
                .assign(Joiner.DEFAULT.run(request))
                .collect()) {
            for (int offset = 0; offset < pairs.length; offset += Assignment.WIDTH) {
                assigned.add(new Pair(pairs[offset], pairs[offset + 1], pairs[offset + 2]));
            }
        }
        assertThat(assigned).containsExactlyInAnyOrderElementsOf(assignGreedily(queries, candidates));
    }
}
