package dev.docsim.incremental;

import java.util.stream.IntStream;

/** Consecutive ranges of ordinals, each given by its start. */
final class Ranges {
    private Ranges() {}

    /** The last range that starts at or before the ordinal, which passes over empty ones; -1 if there is none. */
    static int indexOf(int[] starts, int ordinal) {
        int low = 0;
        int high = starts.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (starts[middle] <= ordinal) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    /** Takes each range's first ordinal, or -1 if it has none, and lets an empty range start with the next. */
    static int[] starts(IntStream firsts) {
        int[] starts = firsts.toArray();
        for (int i = starts.length - 1; i >= 0; i--) {
            if (starts[i] < 0) {
                starts[i] = i + 1 < starts.length ? starts[i + 1] : Integer.MAX_VALUE;
            }
        }
        return starts;
    }

    /** The first of some ascending ordinals, or -1. */
    static int first(int[] ordinals) {
        return ordinals.length == 0 ? -1 : ordinals[0];
    }

    /** Where each wanted ordinal is among some ascending ones, or -1. Apart from -1, the wanted ones ascend too. */
    static int[] positions(int[] ascending, int[] wanted) {
        int[] positions = new int[wanted.length];
        int at = 0;
        for (int i = 0; i < wanted.length; i++) {
            while (at < ascending.length && ascending[at] < wanted[i]) {
                at++;
            }
            positions[i] = at < ascending.length && ascending[at] == wanted[i] ? at : -1;
        }
        return positions;
    }
}
