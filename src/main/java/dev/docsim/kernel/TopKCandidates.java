package dev.docsim.kernel;

import dev.docsim.measure.Measure;
import dev.docsim.measure.Moments;
import dev.docsim.measure.Scores;
import java.util.Arrays;

/**
 * For each row of a block, the partners that may still be among its best k.
 *
 * <p>A row's list has room for about 2k entries. When it fills, the k-th best estimate raises the row's floor. Entries
 * are scored exactly only at the end, or when near ties keep the list full. An entry is a long that sorts best first:
 * the negated score in units of 2⁻²⁹ in its high half, and the partner's row in its low half.
 */
final class TopKCandidates {
    private static final double UNIT = 0x1p-29;

    /** Published scores are rounded, so one this much lower may still tie; a little more covers {@link #UNIT}. */
    private static final double TIE_TOLERANCE = 1.01e-6;

    /** Stands for a partner in another block, which raises the floor and is not reported. It loses ties. */
    private static final int OTHER_BLOCK = Integer.MAX_VALUE;

    final float[] floors;
    private final Block own;
    private final Block others;
    private final Measure measure;
    private final ErrorBounds errorBounds;
    private final ExactScorer exact;
    private final int k;
    private final int minScore;
    private final int tileSize;
    private final int capacity;
    private final long[] entries;
    private final int[] sizes;

    /** For each row, the estimate that a partner needs. */
    private final double[] minEstimates;
    /** For each row that has k partners of score 1, the last of them. No later partner can displace it. */
    private final int[] lastPerfect;

    TopKCandidates(Block own, Block others, TermLayout layout, int k, int minScore) {
        this.own = own;
        this.others = others;
        this.k = k;
        this.minScore = minScore;
        tileSize = layout.tileSize();
        measure = own.space.ranking();
        errorBounds = new ErrorBounds(own, others, layout);
        exact = new ExactScorer(own, others);
        capacity = Math.toIntExact(Math.min(2L * k + 2, others.rows() + (long) k + 1));
        entries = new long[Math.multiplyExact(own.rows(), capacity)];
        sizes = new int[own.rows()];
        floors = new float[own.rows()];
        minEstimates = new double[own.rows()];
        lastPerfect = new int[own.rows()];
        Arrays.fill(lastPerfect, OTHER_BLOCK);
        for (int row = 0; row < own.rows(); row++) {
            require(row, minScore);
        }
    }

    /** Passes over the partners that surely score below this published score. */
    void require(int row, int score) {
        setMinScore(row, Scores.leastRoundingTo(score));
    }

    /** Starts from the partners found in another block, so that only better ones are kept. */
    void seed(ScoredPairs found) {
        for (int row = 0; row < own.rows(); row++) {
            for (int at = found.from(row); at < found.to(row); at++) {
                entries[row * capacity + sizes[row]++] = entry(Scores.toDouble(found.scores()[0][at]), OTHER_BLOCK);
            }
            prune(row);
        }
    }

    /** A row's partners must come tile after tile, in any order within each. */
    void offer(int row, int other, float cosine) {
        if (other > lastPerfect[row]) {
            floors[row] = other - lastPerfect[row] > tileSize ? Screen.UNREACHABLE : floors[row];
            return;
        }
        Moments a = own.moments[0][row];
        Moments b = others.moments[0][other];
        add(row, other, measure.score(cosine * a.norm() * b.norm(), a, b));
    }

    /** Lists a row as its own partner, since several points with equal vectors may share the row. */
    void offerItself(int row) {
        add(row, row, Scores.toDouble(exact.score(row, row, 0)));
    }

    private void add(int row, int other, double estimate) {
        // An undefined partner's estimate is NaN, and fails too.
        if (estimate >= minEstimates[row]) {
            entries[row * capacity + sizes[row]++] = entry(estimate, other);
            if (sizes[row] == capacity) {
                prune(row);
                if (sizes[row] > (k + capacity) / 2) {
                    scoreExactly(row);
                }
            }
        }
    }

    /** Each row's best k, best first, ties by row. */
    ScoredPairs finish() {
        ScoredPairs.Builder pairs = new ScoredPairs.Builder(own.values.length);
        for (int row = 0; row < own.rows(); row++) {
            prune(row);
            scoreExactly(row);
            for (int at = row * capacity; at < row * capacity + sizes[row]; at++) {
                if ((int) entries[at] != OTHER_BLOCK) {
                    exact.addTo(pairs, row, (int) entries[at], Scores.round(score(entries[at])));
                }
            }
            pairs.endRow();
        }
        return pairs.build();
    }

    /** Drops the entries that k others surely beat. */
    private void prune(int row) {
        int from = row * capacity;
        if (sizes[row] < k) {
            return;
        }
        QuickSelect.select(entries, from, from + sizes[row], from + k - 1);
        double needed = lowerBound(row, score(entries[from + k - 1])) - TIE_TOLERANCE;
        if (lowerBound(row, needed) > minEstimates[row]) {
            setMinScore(row, needed);
        }
        int kept = from + k;
        for (int at = kept; at < from + sizes[row]; at++) {
            if (score(entries[at]) >= minEstimates[row]) {
                entries[kept++] = entries[at];
            }
        }
        sizes[row] = kept - from;
    }

    /** Replaces the estimates with published scores, and keeps the best k. */
    private void scoreExactly(int row) {
        int from = row * capacity;
        int kept = from;
        for (int at = from; at < from + sizes[row]; at++) {
            int other = (int) entries[at];
            int score = other == OTHER_BLOCK ? Scores.round(score(entries[at])) : exact.score(row, other, 0);
            if (score >= minScore) {
                entries[kept++] = entry(Scores.toDouble(score), other);
            }
        }
        Arrays.sort(entries, from, kept);
        sizes[row] = Math.min(k, kept - from);
        if (sizes[row] == k && score(entries[from + k - 1]) == 1) {
            lastPerfect[row] = (int) entries[from + k - 1];
        }
    }

    private void setMinScore(int row, double score) {
        minEstimates[row] = lowerBound(row, score);
        floors[row] = errorBounds.floor(row, own.minCosine(row, score, others));
    }

    /** The lowest true score that an entry with this score can have, and equally the lowest entry for a true score. */
    private double lowerBound(int row, double score) {
        return score - errorBounds.scoreError(row, score) - TIE_TOLERANCE / 2;
    }

    private static long entry(double score, int other) {
        return (long) (int) (-score / UNIT) << 32 | other;
    }

    private static double score(long entry) {
        return -(entry >> 32) * UNIT;
    }
}
