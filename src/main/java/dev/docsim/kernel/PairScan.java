package dev.docsim.kernel;

/**
 * Lists the pairs of two blocks, a few of the first block's rows at a time, so that they need not all fit in memory.
 */
public interface PairScan {
    /** The partners, in ascending order, of up to {@code rows} further rows. */
    ScoredPairs next(int rows);

    /** Pairs each row with the later ones that reach a published score; with {@link Scores#UNDEFINED}, with all. */
    static PairScan within(Block block, int minScore, InnerLoops loops) {
        return of(block, block, true, minScore, loops);
    }

    /** The same, with every row of another block. */
    static PairScan between(Block own, Block others, int minScore, InnerLoops loops) {
        return of(own, others, false, minScore, loops);
    }

    /** {@link #within} for a {@code triangle}, where the two blocks must be one, and otherwise {@link #between}. */
    static PairScan of(Block own, Block others, boolean triangle, int minScore, InnerLoops loops) {
        return minScore > 0
                ? new ThresholdScan(own, others, triangle, minScore, loops)
                : new FullScan(own, others, triangle, minScore);
    }
}
