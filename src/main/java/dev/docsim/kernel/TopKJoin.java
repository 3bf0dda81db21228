package dev.docsim.kernel;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Each row's k best partners, best first, ties by row.
 *
 * @param minScore the lowest published score that counts; positive
 */
public record TopKJoin(int k, int minScore, InnerLoops loops) {
    /** What each side of a pair of blocks found in the other. */
    public record BothDirections(ScoredPairs ofFirst, ScoredPairs ofSecond) {}

    /** Partners within one block, each row itself included. */
    public ScoredPairs within(Block block) {
        RowSuffixes rows = new RowSuffixes(block, 0);
        TermLayout layout = new TermLayout(rows, rows, loops.denseShare());
        TopKCandidates lists = new TopKCandidates(block, block, layout, k, minScore);
        for (int row = 0; row < block.rows(); row++) {
            lists.offerItself(row);
        }
        screen(layout, lists, lists);
        return lists.finish();
    }

    /**
     * Finds each block's partners in the other in one pass, except those that cannot displace the ones found within.
     */
    public BothDirections between(Block first, ScoredPairs withinFirst, Block second, ScoredPairs withinSecond) {
        TermLayout layout = layout(first, second);
        TopKCandidates ofFirst = new TopKCandidates(first, second, layout, k, minScore);
        TopKCandidates ofSecond = new TopKCandidates(second, first, layout, k, minScore);
        ofFirst.seed(withinFirst);
        ofSecond.seed(withinSecond);
        screen(layout, ofFirst, ofSecond);
        return new BothDirections(ofFirst.finish(), ofSecond.finish());
    }

    /** The same, for blocks whose partners within are not known. */
    public BothDirections between(Block first, Block second) {
        int[] minScores = new int[first.rows()];
        Arrays.fill(minScores, minScore);
        return between(first, minScores, second);
    }

    /** The same, except that each of the first block's rows only wants partners that reach its own published score. */
    public BothDirections between(Block first, int[] minScores, Block second) {
        TermLayout layout = layout(first, second);
        TopKCandidates ofFirst = new TopKCandidates(first, second, layout, k, minScore);
        TopKCandidates ofSecond = new TopKCandidates(second, first, layout, k, minScore);

        for (int row = 0; row < first.rows(); row++) {
            ofFirst.require(row, minScores[row]);
        }
        screen(layout, ofFirst, ofSecond);
        return new BothDirections(ofFirst.finish(), ofSecond.finish());
    }

    /** Partners for the queries only. */
    public ScoredPairs against(Block queries, Block candidates) {
        TermLayout layout = layout(queries, candidates);
        return TopKScan.beatsScreening(layout, k) ? TopKScan.best(queries, candidates, k, minScore) : screened(layout);
    }

    ScoredPairs screened(TermLayout layout) {
        TopKCandidates lists =
                new TopKCandidates(layout.queries().block(), layout.targets().block(), layout, k, minScore);
        screen(layout, lists, null);
        return lists.finish();
    }

    TermLayout layout(Block queries, Block targets) {
        return new TermLayout(new RowSuffixes(queries, 0), new RowSuffixes(targets, 0), loops.denseShare());
    }

    private void screen(TermLayout layout, TopKCandidates ofQueries, @Nullable TopKCandidates ofTargets) {
        float[] targetFloors =
                ofTargets == null ? unreachableFloors(layout.targets().block().rows()) : ofTargets.floors;
        Screen screen = new Screen(layout, ofQueries.floors, targetFloors, loops, (query, target, cosine) -> {
            if (cosine >= ofQueries.floors[query]) {
                ofQueries.offer(query, target, cosine);
            }
            if (ofTargets != null && cosine >= targetFloors[target]) {
                ofTargets.offer(target, query, cosine);
            }
        });
        for (int from = 0; from < targetFloors.length; from += layout.tileSize()) {
            screen.sweep(from);
        }
    }

    static float[] unreachableFloors(int rows) {
        float[] floors = new float[rows];
        Arrays.fill(floors, Screen.UNREACHABLE);
        return floors;
    }
}
