package dev.docsim.kernel;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** Finds an order statistic without sorting. */
final class QuickSelect {
    private static final int SORT_BELOW = 48;

    private QuickSelect() {}

    /**
     * Rearranges a range so that position {@code nth} holds what sorting would put there, with nothing larger before
     * it.
     */
    static void select(long[] values, int from, int to, int nth) {
        int low = from;
        int high = to - 1;
        while (high - low >= SORT_BELOW) {
            long pivot = values[(low + high) >>> 1];
            int left = low;
            int right = high;
            while (left <= right) {
                while (values[left] < pivot) {
                    left++;
                }
                while (values[right] > pivot) {
                    right--;
                }
                if (left <= right) {
                    LongArrays.swap(values, left++, right--);
                }
            }
            if (nth <= right) {
                high = right;
            } else if (nth >= left) {
                low = left;
            } else {
                return;
            }
        }
        Arrays.sort(values, low, high + 1);
    }
}
