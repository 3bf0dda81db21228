package dev.docsim.join;

import dev.docsim.engine.Iterators;
import dev.docsim.engine.Shuffles;
import dev.docsim.engine.Shuffles.Addressed;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.ScoredPairs;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.commons.collections4.iterators.PeekingIterator;
import org.apache.spark.api.java.JavaRDD;

/**
 * Shuffles and merges the tasks' partial results. A block's points are cut into strips, and a strip's partial results
 * arrive together and in block order, so a merge holds one strip at a time.
 *
 * @param perBlock how many merged partitions each block has
 */
record StripMerger(int blocks, int perBlock) implements Serializable {

    private static final int ROWS_PER_PARTITION = 2_000_000;
    private static final int BLOCK_INDEX_BITS = 21;

    /** One block's partners for one strip. */
    record Partial(int strip, Strip matches) implements Serializable {}

    /** Merges one strip's lists. */
    interface Merge extends Serializable {
        Strip apply(List<Strip> lists);
    }

    static StripMerger of(BlockPacker.Blocks owners, double expectedRows) {
        double wanted = Math.min(expectedRows / ROWS_PER_PARTITION, (double) owners.points() / Strip.POINTS);
        return new StripMerger(owners.count(), (int) Math.max(1, Math.ceil(wanted / owners.count())));
    }

    static int count(PointBlock block) {
        return (int) BlockPacker.ceilDiv(block.size(), Strip.POINTS);
    }

    /** Addresses a strip's pairs to the partition that merges them. Their partners are points of {@code others}. */
    Addressed<Partial> send(PointBlock own, int strip, ScoredPairs pairs, PointBlock others, InnerLoops loops) {
        long[] owners = Arrays.copyOfRange(own.keys(), strip * Strip.POINTS, strip * Strip.POINTS + pairs.rows());
        Strip matches = Strip.of(owners, pairs, others.keys(), Set.of(loops.name()));
        int partition = own.index() * perBlock + (int) ((long) strip * perBlock / count(own));
        return new Addressed<>(
                new Shuffles.Address(partition, (long) strip << BLOCK_INDEX_BITS | others.index()),
                new Partial(strip, matches));
    }

    JavaRDD<Strip> merge(JavaRDD<Addressed<Partial>> partials, Merge merge) {
        return Shuffles.shuffleSorted(partials, blocks * perBlock).mapPartitions(sorted -> {
            PeekingIterator<Partial> next = new PeekingIterator<>(sorted);
            return Iterators.until(() -> next.hasNext() ? merge.apply(nextStrip(next)) : null);
        });
    }

    private static List<Strip> nextStrip(PeekingIterator<Partial> sorted) {
        List<Strip> lists = new ArrayList<>();
        int strip = sorted.peek().strip();
        while (sorted.hasNext() && sorted.peek().strip() == strip) {
            lists.add(sorted.next().matches());
        }
        return lists;
    }
}
