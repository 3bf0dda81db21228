package dev.docsim.incremental;

import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import dev.docsim.join.PointBlock;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * For some points, the extremes of their vectors over the runs since each was last joined against all. {@link
 * DriftBound} defines them.
 *
 * @param ordinals ascending
 * @param groups each point's {@link Point#group}, as an ordinal
 * @param strata each point's {@link Point#stratum}
 * @param scales the least scale
 * @param offsets the greatest offset
 */
@SuppressWarnings("ArrayRecordComponent")
record VectorHistory(int[] ordinals, int[] groups, long[] strata, double[] scales, double[] offsets)
        implements Serializable {
    static VectorHistory read(ArrayReader in) {
        return new VectorHistory(in.ints(), in.ints(), in.longs(), in.doubles(), in.doubles());
    }

    void write(ArrayWriter out) throws IOException {
        out.write(ordinals);
        out.write(groups);
        out.write(strata);
        out.write(scales);
        out.write(offsets);
    }

    /** The history of this run alone. */
    static VectorHistory of(PointBlock block, List<Drift> drifts, Ordinals ordinals) {
        return new VectorHistory(
                ordinals.ordinals(block.keys()),
                ordinals.ordinals(block.groups()),
                Arrays.stream(block.rowOf())
                        .mapToLong(row -> block.strata()[row])
                        .toArray(),
                Arrays.stream(block.rowOf())
                        .mapToDouble(row -> drifts.get(row).lowScale())
                        .toArray(),
                Arrays.stream(block.rowOf())
                        .mapToDouble(row -> drifts.get(row).offset())
                        .toArray());
    }

    /**
     * With the stored extremes added. A point that has none, or has changed its group or stratum, gets a least scale of
     * 0.
     */
    VectorHistory including(List<VectorHistory> stored, Renumbering renumbering) {
        VectorHistory all = new VectorHistory(ordinals, groups, strata, new double[scales.length], offsets.clone());
        for (VectorHistory before : stored) {
            int[] storedGroups = renumbering.now(before.groups);
            int[] points = Ranges.positions(ordinals, renumbering.now(before.ordinals));
            for (int i = 0; i < points.length; i++) {
                int point = points[i];
                if (point >= 0 && storedGroups[i] == groups[point] && before.strata[i] == strata[point]) {
                    all.scales[point] = Math.min(scales[point], before.scales[i]);
                    all.offsets[point] = Math.max(offsets[point], before.offsets[i]);
                }
            }
        }
        return all;
    }

    /** This history, except that the points that have just been joined against all have that of {@code tonight}. */
    VectorHistory restart(BitSet joined, VectorHistory tonight) {
        VectorHistory next = new VectorHistory(ordinals, groups, strata, scales.clone(), offsets.clone());
        for (int point = 0; point < ordinals.length; point++) {
            if (joined.get(ordinals[point])) {
                next.scales[point] = tonight.scales[point];
                next.offsets[point] = tonight.offsets[point];
            }
        }
        return next;
    }
}
