package dev.docsim.kernel;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** Finds the pairs that reach a positive score. The higher the score, the more common terms the screen skips. */
final class ThresholdScan implements PairScan {
    /** How much of the cosine the suffixes must supply. Less would skip more terms, but score more pairs exactly. */
    private static final double SUFFIX_SHARE = 0.1;

    private final Block own;
    private final int minScore;
    private final Screen screen;
    private final ExactScorer exact;
    private final IntArrayList[] survivors;
    private int next;

    ThresholdScan(Block own, Block others, boolean triangle, int minScore, InnerLoops loops) {
        this.own = own;
        this.minScore = minScore;
        double minCosine = own.minCosine(minScore, others);
        double prefixNorm = Math.max(0, minCosine - SUFFIX_SHARE);
        RowSuffixes ownRows = new RowSuffixes(own, prefixNorm);
        RowSuffixes otherRows = triangle ? ownRows : new RowSuffixes(others, prefixNorm);
        TermLayout layout = new TermLayout(otherRows, ownRows, loops.denseShare());
        survivors = new IntArrayList[layout.tileSize()];
        screen = new Screen(
                layout,
                floors(otherRows, new ErrorBounds(others, own, layout), minCosine),
                floors(ownRows, new ErrorBounds(own, others, layout), minCosine),
                loops,
                (other, row, cosine) -> survivors[row % survivors.length].add(other));
        exact = new ExactScorer(own, others);
    }

    private static float[] floors(RowSuffixes rows, ErrorBounds errorBounds, double minCosine) {
        float[] floors = new float[rows.block().rows()];
        for (int row = 0; row < floors.length; row++) {
            floors[row] = errorBounds.floor(row, minCosine - rows.prefixNorm(row));
        }
        return floors;
    }

    @Override
    public ScoredPairs next(int rows) {
        ScoredPairs.Builder pairs = new ScoredPairs.Builder(own.values.length);
        for (int end = Math.min(next + rows, own.rows()); next < end; next++) {
            if (next % survivors.length == 0) {
                screenTile(next);
            }
            IntArrayList partners = survivors[next % survivors.length];
            for (int at = 0; at < partners.size(); at++) {
                int score = exact.score(next, partners.getInt(at), 0);
                if (score >= minScore) {
                    exact.addTo(pairs, next, partners.getInt(at), score);
                }
            }
            pairs.endRow();
        }
        return pairs.build();
    }

    private void screenTile(int from) {
        Arrays.setAll(survivors, row -> new IntArrayList());
        screen.sweep(from);
    }
}
