package dev.docsim.kernel;

import dev.docsim.kernel.InnerLoops.SparseRows;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** A run of targets laid out to stay in cache while every query passes: panels for the head, an index for the tail. */
final class Tile {

    /** A posting is its value's float, rounded so that so many low bits are its target. */
    private static final int TARGET_BITS = Integer.numberOfTrailingZeros(TermLayout.TILE_WITHOUT_HEAD);

    private static final int TARGET_MASK = (1 << TARGET_BITS) - 1;

    /** The relative error of a posting's value. */
    static final double ROUNDOFF = Math.scalb(1.0, TARGET_BITS - 24);

    private static final int POSTINGS_PER_CACHE_LINE = 16;

    final int[][] panels;
    private final UnitRows targets;
    private final Postings index;

    private int[] postings = {};

    /** Keeps the JIT from dropping the loads of {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    Tile(UnitRows targets, TermLayout layout, int rows) {
        this.targets = targets;
        panels = new int[(Math.min(rows, layout.tileSize()) + Panel.WIDTH - 1) / Panel.WIDTH]
                [layout.headSize() * Panel.HALF];
        index = new Postings(layout.tailSize());
    }

    void load(int from, int to) {
        for (int[] panel : panels) {
            Arrays.fill(panel, Panel.ZEROS);
        }
        SparseRows head = targets.head;
        for (int row = from; row < to; row++) {
            int[] panel = panels[(row - from) / Panel.WIDTH];
            float[] group = targets.universal[row / InnerLoops.QUERY_GROUP];
            for (int at = row % InnerLoops.QUERY_GROUP; at < group.length; at += InnerLoops.QUERY_GROUP) {
                Panel.set(panel, at / InnerLoops.QUERY_GROUP * Panel.HALF, (row - from) % Panel.WIDTH, group[at]);
            }
            for (int at = head.starts[row]; at < head.starts[row + 1]; at++) {
                Panel.set(panel, head.terms[at], (row - from) % Panel.WIDTH, head.values[at]);
            }
        }
        SparseRows tail = targets.tail;
        index.index(tail.starts, tail.terms, from, to);
        int size = tail.starts[to] - tail.starts[from];
        postings = IntArrays.grow(postings, size + POSTINGS_PER_CACHE_LINE + 1, 0);
        for (int at = 0; at < size; at++) {
            int bits = Float.floatToRawIntBits(tail.values[index.entries[at]]);
            postings[at] = ((bits - index.rows[at] + (1 << (TARGET_BITS - 1))) & ~TARGET_MASK) | index.rows[at];
        }
    }

    /** Adds a query's tail products to the targets' sums, and returns how many there were. */
    int accumulate(SparseRows tail, int query, float[] sums) {
        prefetch(tail, query);
        int[] starts = index.starts;
        int[] all = postings;
        // The length is the tile's, a power of two. As the mask, it spares the bounds check.
        int mask = sums.length - 1;
        int products = 0;
        for (int entry = tail.starts[query], last = tail.starts[query + 1]; entry < last; entry++) {
            float value = tail.values[entry];
            int from = starts[tail.terms[entry]];
            int to = starts[tail.terms[entry] + 1];
            products += to - from;
            for (int at = from; at < to; at++) {
                int posting = all[at];
                sums[posting & mask] += value * Float.intBitsToFloat(posting);
            }
        }
        return products;
    }

    /** Loads the start of each of a query's lists, so that their cache misses overlap and do not follow each other. */
    private void prefetch(SparseRows tail, int query) {
        int loaded = 0;
        for (int entry = tail.starts[query], last = tail.starts[query + 1]; entry < last; entry++) {
            int from = index.starts[tail.terms[entry]];
            loaded += postings[from] + postings[from + POSTINGS_PER_CACHE_LINE];
        }
        prefetched = loaded;
    }

    /** Lists the targets that {@link #accumulate} touches, once for each product. */
    void listTouched(SparseRows tail, int query, int[] touched) {
        int count = 0;
        for (int entry = tail.starts[query]; entry < tail.starts[query + 1]; entry++) {
            for (int at = index.starts[tail.terms[entry]], end = index.starts[tail.terms[entry] + 1]; at < end; at++) {
                touched[count++] = postings[at] & TARGET_MASK;
            }
        }
    }
}
