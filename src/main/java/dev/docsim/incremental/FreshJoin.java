package dev.docsim.incremental;

import dev.docsim.join.PointBlock;
import dev.docsim.join.Strata;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.TopKJoin;
import java.util.Arrays;

/** Joins one block with a block of {@link Fresh} points, in both directions at once. */
record FreshJoin(ListRule rule, Ordinals ordinals, Fresh fresh) {
    /**
     * What the two blocks add to each other's lists.
     *
     * @param toBlock the fresh points that may enter the lists that the block's points keep
     * @param toFresh the fresh points' best partners in the block
     */
    record Found(Additions toBlock, Additions toFresh) {}

    /** The block's points have these {@code ceilings}, below which a partner is of no use to them. */
    Found join(PointBlock block, int[] ceilings, PointBlock freshBlock) {
        int[] own = ordinals.ordinals(block.keys());
        int[] others = ordinals.ordinals(freshBlock.keys());
        TopKJoin.BothDirections found =
                rule.isTopK() ? best(block, own, ceilings, freshBlock) : aboveFloor(block, freshBlock);
        Additions.PairFilter inOrder = (owner, partner) -> rule.isTopK() || owner < partner;
        Additions.PairFilter toKept =
                (owner, partner) -> !fresh.queries().get(owner) && inOrder.accepts(owner, partner);
        return new Found(
                Additions.of(own, found.ofFirst(), others, toKept),
                Additions.of(others, found.ofSecond(), own, inOrder));
    }

    private TopKJoin.BothDirections best(PointBlock block, int[] own, int[] ceilings, PointBlock freshBlock) {
        int[] minScores = new int[block.vectors().rows()];
        Arrays.fill(minScores, Lists.UNKNOWN + 1);
        for (int point = 0; point < block.size(); point++) {
            if (!fresh.queries().get(own[point])) {
                int row = block.rowOf()[point];
                minScores[row] = Math.min(minScores[row], ceilings[point] + 1);
            }
        }
        // One more than the lists hold, since a point may find itself.
        TopKJoin kernel = new TopKJoin(rule.length() + 1, rule.floor(), InnerLoops.fastest());
        TopKJoin.BothDirections byRow = block.isStratified()
                ? new Strata(block, freshBlock).best(kernel, Strata.Directions.BOTH)
                : kernel.between(block.vectors(), minScores, freshBlock.vectors());
        return new TopKJoin.BothDirections(
                block.bestPoints(0, block.size(), byRow.ofFirst(), freshBlock, rule.length()),
                freshBlock.bestPoints(0, freshBlock.size(), byRow.ofSecond(), block, rule.length()));
    }

    private TopKJoin.BothDirections aboveFloor(PointBlock block, PointBlock freshBlock) {
        ScoredPairs ofFresh = freshBlock.scan(block, false, rule.floor()).next(freshBlock.size());
        return new TopKJoin.BothDirections(ofFresh.transpose(block.size()), ofFresh);
    }
}
