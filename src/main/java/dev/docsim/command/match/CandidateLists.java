package dev.docsim.command.match;

import dev.docsim.join.PointBlock;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * For each row of a query block, its best available candidates, best first, ties by key. Queries with equal vectors
 * share a row, whose list is longer in proportion.
 *
 * @param blockIndex the query block's index
 * @param maxLengths for each row, the length at which its list is truncated
 * @param lists for each row, the four fields of each {@link Entry}, with the score negated
 */
@SuppressWarnings("ArrayRecordComponent")
record CandidateLists(int blockIndex, int[] maxLengths, long[][] lists) implements Serializable {
    private static final int WIDTH = 4;

    /**
     * One candidate of a list.
     *
     * @param group see {@link dev.docsim.join.Point#group}
     * @param maxQueryKey the candidate is available only to the row's queries up to this key
     */
    record Entry(int score, long key, long group, long maxQueryKey) {}

    /** A row of one query may list {@code k} candidates. Lengths are {@code k} times a power of 4, so few differ. */
    static CandidateLists createEmpty(PointBlock queries, int k) {
        int[] queryCounts = new int[queries.vectors().rows()];
        for (int row : queries.rowOf()) {
            queryCounts[row]++;
        }
        int[] maxLengths = Arrays.stream(queryCounts)
                .map(count -> k << (Integer.numberOfTrailingZeros(Integer.highestOneBit(count)) & ~1))
                .toArray();
        long[][] lists = new long[maxLengths.length][];
        Arrays.fill(lists, new long[0]);
        return new CandidateLists(queries.index(), maxLengths, lists);
    }

    void set(int row, int length, IntFunction<Entry> entries) {
        long[] list = new long[WIDTH * length];
        for (int index = 0; index < length; index++) {
            Entry entry = entries.apply(index);
            list[WIDTH * index] = -entry.score();
            list[WIDTH * index + 1] = entry.key();
            list[WIDTH * index + 2] = entry.group();
            list[WIDTH * index + 3] = entry.maxQueryKey();
        }
        lists[row] = list;
    }

    Entry get(int row, int index) {
        long[] list = lists[row];
        int offset = WIDTH * index;
        return new Entry((int) -list[offset], list[offset + 1], list[offset + 2], list[offset + 3]);
    }

    int getLength(int row) {
        return lists[row].length / WIDTH;
    }

    /** Whether the row may have available candidates beyond its list. */
    boolean isTruncated(int row) {
        return getLength(row) == maxLengths[row];
    }

    /** Merges with the same query block's lists from another block of candidates. */
    CandidateLists merge(CandidateLists other) {
        long[][] merged = new long[lists.length][];
        Arrays.setAll(merged, row -> mergeSorted(lists[row], other.lists[row], maxLengths[row]));
        return new CandidateLists(blockIndex, maxLengths, merged);
    }

    private static long[] mergeSorted(long[] left, long[] right, int maxLength) {
        long[] merged = new long[(int) Math.min(left.length + right.length, (long) WIDTH * maxLength)];
        int leftOffset = 0;
        int rightOffset = 0;
        for (int offset = 0; offset < merged.length; offset += WIDTH) {
            if (rightOffset == right.length
                    || (leftOffset < left.length
                            && Arrays.compare(left, leftOffset, leftOffset + 2, right, rightOffset, rightOffset + 2)
                                    < 0)) {
                System.arraycopy(left, leftOffset, merged, offset, WIDTH);
                leftOffset += WIDTH;
            } else {
                System.arraycopy(right, rightOffset, merged, offset, WIDTH);
                rightOffset += WIDTH;
            }
        }
        return merged;
    }
}
