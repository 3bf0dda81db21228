package dev.docsim.kernel;

import dev.docsim.measure.Moments;

/**
 * The part of each row that is screened: all but a prefix of its commonest terms, whose norm is bounded.
 *
 * <p>Of two rows, take the one whose prefix ends at the later term. From that term on, both suffixes hold every
 * product; before it, the products add up to at most that prefix's norm (Cauchy–Schwarz). So the cosine exceeds the
 * suffixes' dot product by at most the larger of the two prefix norms.
 */
final class RowSuffixes {
    private final Block block;
    private final int[] starts;
    private final double[] prefixNorms;
    private final int[] frequencies;

    /** Leaves out of each row the longest prefix whose share of the row's norm is below {@code prefixNorm}. */
    RowSuffixes(Block block, double prefixNorm) {
        this.block = block;
        starts = new int[block.rows()];
        prefixNorms = new double[block.rows()];
        frequencies = new int[block.termLimit];
        for (int row = 0; row < starts.length; row++) {
            cut(row, prefixNorm);
        }
    }

    private void cut(int row, double prefixNorm) {
        Moments moments = block.moments[0][row];
        double[] values = block.values[0];
        int end = block.starts[row + 1];
        if (!moments.defined()) {
            starts[row] = end;
            return;
        }
        double allowed = prefixNorm * prefixNorm * moments.squares();
        double squares = 0;
        int at = block.starts[row];
        for (; at < end && squares + values[at] * values[at] < allowed; at++) {
            squares += values[at] * values[at];
        }
        starts[row] = at;
        prefixNorms[row] = Math.sqrt(squares / moments.squares());
        for (; at < end; at++) {
            frequencies[block.terms[at]]++;
        }
    }

    Block block() {
        return block;
    }

    /** Where the row's suffix starts among the block's entries. */
    int start(int row) {
        return starts[row];
    }

    double prefixNorm(int row) {
        return prefixNorms[row];
    }

    /** How many suffixes have the term. */
    int frequency(int term) {
        return frequencies[term];
    }
}
