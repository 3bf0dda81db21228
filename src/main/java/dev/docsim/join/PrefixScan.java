package dev.docsim.join;

import dev.docsim.kernel.Block;
import dev.docsim.kernel.ExactScorer;
import dev.docsim.kernel.PairScan;
import dev.docsim.kernel.ScoredPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Optional;

/** Finds the pairs that reach a high score from two {@link PrefixIndex indexes}. Its work follows the candidates. */
final class PrefixScan implements PairScan {
    /** With more products than this for each pair, the kernel's screen of all pairs is faster. */
    private static final double MAX_PRODUCTS_PER_PAIR = 0.05;

    /** Covers the rounding of the unit values to float32. */
    private static final double ROUNDING = 1e-6;

    private final Block own;
    private final long[] ownStrata;
    private final long[] otherStrata;
    private final PrefixIndex ownIndex;
    private final PrefixIndex otherIndex;
    private final int minScore;
    private final double reach;

    /** What the visited products must add up to. */
    private final double needed;

    private final ExactScorer exact;

    /** For each own posting, the range of the other postings that it meets. */
    private final int[] from;

    private final int[] to;
    private final double[] sums;
    private final IntArrayList touched = new IntArrayList();
    private final IntArrayList candidates = new IntArrayList();
    private final boolean triangle;
    private long products;
    private int next;

    /** Empty if there are too many candidates. In a {@code triangle}, a row's partners are the later rows. */
    static Optional<PairScan> of(IndexedBlock own, IndexedBlock others, boolean triangle, int minScore) {
        if (own.index() == null || others.index() == null) {
            return Optional.empty();
        }
        PrefixScan scan =
                new PrefixScan(own.points(), own.index(), others.points(), others.index(), triangle, minScore);
        double pairs = (double) own.vectors().rows() * others.vectors().rows();
        boolean few = scan.products <= own.index().terms.length + MAX_PRODUCTS_PER_PAIR * pairs;
        return few && scan.needed > 0 ? Optional.of(scan) : Optional.empty();
    }

    private PrefixScan(
            PointBlock ownPoints,
            PrefixIndex ownIndex,
            PointBlock otherPoints,
            PrefixIndex otherIndex,
            boolean triangle,
            int minScore) {
        own = ownPoints.vectors();
        Block others = otherPoints.vectors();
        ownStrata = ownPoints.strata();
        otherStrata = otherPoints.strata();
        this.ownIndex = ownIndex;
        this.otherIndex = otherIndex;
        this.triangle = triangle;
        this.minScore = minScore;
        reach = Math.max(ownIndex.reach, otherIndex.reach);
        needed = own.minCosine(minScore, others) - reach - ROUNDING;
        exact = new ExactScorer(own, others);
        sums = new double[others.rows()];
        from = new int[ownIndex.terms.length];
        to = new int[from.length];
        mergeIndexes();
    }

    private void mergeIndexes() {
        int[] terms = otherIndex.terms;
        int start = 0;
        int end = 0;
        for (int at = 0; at < from.length; at++) {
            int term = ownIndex.terms[at];
            if (at == 0 || term != ownIndex.terms[at - 1]) {
                start = end;
                while (start < terms.length && terms[start] < term) {
                    start++;
                }
                end = start;
                while (end < terms.length && terms[end] == term) {
                    end++;
                }
            }
            while (end > start && (double) ownIndex.rests[at] * otherIndex.rests[end - 1] < reach) {
                end--;
            }
            from[at] = start;
            to[at] = end;
            products += end - start;
        }
    }

    @Override
    public ScoredPairs next(int rows) {
        ScoredPairs.Builder pairs =
                new ScoredPairs.Builder(own.space().measures().size());
        for (int end = Math.min(next + rows, own.rows()); next < end; next++) {
            findCandidates(next);
            for (int i = 0; i < candidates.size(); i++) {
                int score = exact.score(next, candidates.getInt(i), 0);
                if (score >= minScore) {
                    exact.addTo(pairs, next, candidates.getInt(i), score);
                }
            }
            pairs.endRow();
        }
        return pairs.build();
    }

    private void findCandidates(int row) {
        touched.clear();
        for (int entry = ownIndex.rowStarts[row]; entry < ownIndex.rowStarts[row + 1]; entry++) {
            int posting = ownIndex.postings[entry];
            for (int at = from[posting]; at < to[posting]; at++) {
                int other = otherIndex.rows[at];
                if (sums[other] == 0) {
                    touched.add(other);
                }
                sums[other] += (double) ownIndex.values[posting] * otherIndex.values[at];
            }
        }
        candidates.clear();
        for (int i = 0; i < touched.size(); i++) {
            int other = touched.getInt(i);
            if (sums[other] >= needed && (!triangle || other > row) && otherStrata[other] == ownStrata[row]) {
                candidates.add(other);
            }
            sums[other] = 0;
        }
        Arrays.sort(candidates.elements(), 0, candidates.size());
    }
}
