package dev.docsim.kernel;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * An inverted index over a run of rows: term t's rows are at {@code starts[t]} up to {@code starts[t + 1]}, ascending.
 */
final class Postings {
    final int[] starts;

    /** Each posting's row, counted from the run's first. */
    int[] rows = {};

    /** Each posting's position among the rows' own entries, where its value is. */
    int[] entries = {};

    Postings(int termLimit) {
        starts = new int[termLimit + 2];
    }

    /** Indexes these rows in place of the last ones, by a counting sort. */
    void index(int[] rowStarts, int[] terms, int fromRow, int toRow) {
        int size = rowStarts[toRow] - rowStarts[fromRow];
        rows = IntArrays.grow(rows, size, 0);
        entries = IntArrays.grow(entries, size, 0);
        Arrays.fill(starts, 0);
        for (int at = rowStarts[fromRow]; at < rowStarts[toRow]; at++) {
            starts[terms[at] + 2]++;
        }
        for (int term = 2; term < starts.length; term++) {
            starts[term] += starts[term - 1];
        }
        for (int row = fromRow; row < toRow; row++) {
            for (int at = rowStarts[row]; at < rowStarts[row + 1]; at++) {
                int posting = starts[terms[at] + 1]++;
                rows[posting] = row - fromRow;
                entries[posting] = at;
            }
        }
    }
}
