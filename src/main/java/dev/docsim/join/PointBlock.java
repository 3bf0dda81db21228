package dev.docsim.join;

import dev.docsim.kernel.Block;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.PairScan;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.TopKJoin;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A run of points, packed into arrays. With {@link Copies#FOLD}, points with equal vectors and strata share one row.
 *
 * @param rowOf each point's row; rows are numbered in order of their first point
 * @param nextCopy for each point, the next with the same row, or -1
 * @param firstPoint for each row, the first point that has it
 * @param strata for each row, its {@link Point#stratum}
 */
@SuppressWarnings("ArrayRecordComponent")
public record PointBlock(
        int index,
        Block vectors,
        long[] keys,
        long[] groups,
        int[] rowOf,
        int[] nextCopy,
        int[] firstPoint,
        long[] strata)
        implements Serializable {
    private record RowContent(WeightVector vector, long stratum) {}

    /** What to do with points that have the same vector. */
    public enum Copies {
        FOLD,
        KEEP
    }

    public static PointBlock of(int index, List<Point> points, VectorSpace space, Copies copies) {
        Object2IntOpenHashMap<RowContent> lastPoint =
                new Object2IntOpenHashMap<>(copies == Copies.FOLD ? points.size() : 0);
        lastPoint.defaultReturnValue(-1);
        List<WeightVector> rows = new ArrayList<>();

        IntArrayList firstPoint = new IntArrayList();
        int[] rowOf = new int[points.size()];
        int[] nextCopy = new int[points.size()];
        Arrays.fill(nextCopy, -1);
        for (int i = 0; i < points.size(); i++) {
            Point point = points.get(i);

            int earlier =
                    copies == Copies.FOLD ? lastPoint.put(new RowContent(point.vector(), point.stratum()), i) : -1;
            if (earlier < 0) {
                rowOf[i] = rows.size();
                rows.add(point.vector());
                firstPoint.add(i);
            } else {
                rowOf[i] = rowOf[earlier];
                nextCopy[earlier] = i;
            }
        }
        long[] groups = points.stream().mapToLong(Point::group).toArray();
        long[] keys = points.stream().mapToLong(Point::key).toArray();
        return new PointBlock(
                index,
                new Block(rows, space),
                keys,
                groups,
                rowOf,
                nextCopy,
                firstPoint.toIntArray(),
                firstPoint
                        .intStream()
                        .mapToLong(point -> points.get(point).stratum())
                        .toArray());
    }

    /** Whether any row has a stratum other than 0. */
    public boolean isStratified() {
        return Arrays.stream(strata).anyMatch(stratum -> stratum != 0);
    }

    /** Lists the pairs that reach a published score. In a {@code triangle}, the others are this block's later rows. */
    public PairScan scan(PointBlock others, boolean triangle, int minScore) {
        return isStratified() || others.isStratified()
                ? new Strata(this, others).scan(triangle, minScore)
                : PairScan.of(vectors, others.vectors, triangle, minScore, InnerLoops.fastest());
    }

    /** Each row's best rows of this block. */
    ScoredPairs bestWithin(TopKJoin kernel) {
        return isStratified()
                ? new Strata(this, this).best(kernel, Strata.Directions.WITHIN).ofFirst()
                : kernel.within(vectors);
    }

    /** Each row's best rows of another block. */
    ScoredPairs bestIn(PointBlock others, TopKJoin kernel) {
        return isStratified() || others.isStratified()
                ? new Strata(this, others).best(kernel, Strata.Directions.FIRST).ofFirst()
                : kernel.against(vectors, others.vectors);
    }

    /** Each block's best rows of the other, of which those that cannot displace the ones within may be left out. */
    TopKJoin.BothDirections bestBetween(
            ScoredPairs within, PointBlock others, ScoredPairs withinOthers, TopKJoin kernel) {
        return isStratified() || others.isStratified()
                ? new Strata(this, others).best(kernel, Strata.Directions.BOTH)
                : kernel.between(vectors, within, others.vectors, withinOthers);
    }

    public int size() {
        return keys.length;
    }

    /**
     * Each point's k best points of {@code others}, for a run of points, given the best rows for each row. A row stands
     * for all points with its vector, and the points of tied rows are merged into their order.
     */
    public ScoredPairs bestPoints(int from, int to, ScoredPairs byRow, PointBlock others, int k) {
        ScoredPairs.Builder pairs = new ScoredPairs.Builder(byRow.scores().length);
        LongArrayList tied = new LongArrayList();
        for (int point = from; point < to; point++) {
            others.addBest(groups[point], rowOf[point], byRow, k, tied, pairs);
        }
        return pairs.build();
    }

    private void addBest(long group, int row, ScoredPairs byRow, int k, LongArrayList tied, ScoredPairs.Builder pairs) {
        int[] scores = byRow.scores()[0];
        int wanted = k;
        int at = byRow.from(row);
        while (wanted > 0 && at < byRow.to(row)) {
            tied.clear();
            for (int score = scores[at]; at < byRow.to(row) && scores[at] == score; at++) {
                int limit = tied.size() + Math.min(wanted, size());
                for (int copy = firstPoint[byRow.others()[at]];
                        copy >= 0 && tied.size() < limit;
                        copy = nextCopy[copy]) {
                    if (groups[copy] != group) {
                        tied.add((long) copy << 32 | at);
                    }
                }
            }
            Arrays.sort(tied.elements(), 0, tied.size());
            for (int i = 0; i < tied.size() && wanted > 0; i++, wanted--) {
                pairs.copy((int) (tied.getLong(i) >> 32), byRow, (int) tied.getLong(i));
            }
        }
        pairs.endRow();
    }
}
