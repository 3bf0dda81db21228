package dev.docsim.kernel;

import dev.docsim.kernel.InnerLoops.SparseRows;

/**
 * A block as the screen sees it: the ranking measure's values scaled to length 1, in float32, with the commonest terms
 * in a dense head and the rest in a sparse tail.
 */
final class UnitRows {
    /** Smaller values would make denormal products, which are slow. {@link ErrorBounds} allows for dropping them. */
    static final double NEGLIGIBLE = 1e-15;

    /** For each group of {@link InnerLoops#QUERY_GROUP} rows, their values for one universal term after another. */
    final float[][] universal;

    /** The rest of the head. */
    final SparseRows head;

    final SparseRows tail;

    UnitRows(RowSuffixes rows, TermLayout layout) {
        Block block = rows.block();
        int groups = (block.rows() + InnerLoops.QUERY_GROUP - 1) / InnerLoops.QUERY_GROUP;
        universal = new float[groups][layout.universalSize() * InnerLoops.QUERY_GROUP];
        head = new SparseRows(block.rows(), layout.headEntries(rows));
        tail = new SparseRows(block.rows(), layout.tailEntries(rows));
        for (int row = 0; row < block.rows(); row++) {
            add(block, row, rows.start(row), layout);
        }
    }

    private void add(Block block, int row, int from, TermLayout layout) {
        double scale = 1 / block.moments[0][row].norm();
        int inHead = head.starts[row];
        int inTail = tail.starts[row];
        for (int at = from; at < block.starts[row + 1]; at++) {
            double value = block.values[0][at] * scale;
            int slot = layout.slot(block.terms[at]);
            if (slot == TermLayout.UNSHARED || Math.abs(value) < NEGLIGIBLE) {
                continue;
            }
            if (slot < layout.universalSize()) {
                universal[row / InnerLoops.QUERY_GROUP][slot * InnerLoops.QUERY_GROUP + row % InnerLoops.QUERY_GROUP] =
                        (float) value;
            } else if (slot < layout.headSize()) {
                head.terms[inHead] = slot * Panel.HALF;
                head.values[inHead++] = (float) value;
            } else {
                tail.terms[inTail] = slot - layout.headSize();
                tail.values[inTail++] = (float) value;
            }
        }
        head.starts[row + 1] = inHead;
        tail.starts[row + 1] = inTail;
    }
}
