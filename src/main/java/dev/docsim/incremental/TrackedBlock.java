package dev.docsim.incremental;

import dev.docsim.join.PointBlock;
import dev.docsim.state.StateFiles.Kind;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A block of points, with what is known of their past.
 *
 * @param drifts one for each of the block's rows
 * @param tonight the history of this run alone
 * @param history with the stored runs as well
 */
record TrackedBlock(PointBlock block, List<Drift> drifts, VectorHistory tonight, VectorHistory history)
        implements Serializable {
    /** Reads the history from the last run's files of this kind. */
    static TrackedBlock of(PointBlock block, Changes changes, Kind kind) {
        List<Drift> drifts = Drift.of(block.vectors(), changes.termGrowth(), changes.terms());
        VectorHistory tonight = VectorHistory.of(block, drifts, changes.ordinals());
        List<VectorHistory> stored = changes.stored(kind, tonight.ordinals())
                .map(VectorHistory::read)
                .toList();
        return new TrackedBlock(block, drifts, tonight, tonight.including(stored, changes.renumbering()));
    }

    int size() {
        return block.size();
    }

    int[] ordinals() {
        return tonight.ordinals();
    }

    Drift drift(int point) {
        return drifts.get(block.rowOf()[point]);
    }

    /** The g of {@link DriftBound}; infinite for a new point. */
    double growth(int point) {
        return drift(point).growth(history.scales()[point]);
    }

    /** The ordinals of the candidates that the bound does not cover. */
    int[] outside(DriftBound bound) {
        return IntStream.range(0, size())
                .filter(point -> growth(point) > bound.growth())
                .map(point -> ordinals()[point])
                .toArray();
    }

    /** What to store, once these ordinals have been joined against all. */
    VectorHistory nextHistory(BitSet joined) {
        return history.restart(joined, tonight);
    }
}
