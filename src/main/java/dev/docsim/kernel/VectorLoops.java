package dev.docsim.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The loops on the Vector API. No method here takes or returns a vector: where the JIT declines to inline one, it
 * allocates every vector that passes.
 */
final class VectorLoops implements InnerLoops {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final int STEP = FLOATS.length();

    /** Without the instruction, a fused multiply-add is computed with big decimals. */
    private static final boolean FUSED = hasFusedMultiplyAdd();

    static boolean isAccelerated() {
        return FUSED && STEP >= 4 && 2 * STEP <= Panel.HALF;
    }

    private static boolean hasFusedMultiplyAdd() {
        try {
            HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return jvm != null && Boolean.parseBoolean(jvm.getVMOption("UseFMA").getValue());
        } catch (IllegalArgumentException notHotSpot) {
            return false;
        }
    }

    @Override
    public String name() {
        return "vector";
    }

    @Override
    public double denseShare() {
        return 0.7 / STEP;
    }

    @Override
    public void multiply(SparseRows head, int query, int[] panel, float[] sums, int at) {
        for (int lane = 0; lane < Panel.HALF; lane += 2 * STEP) {
            multiplyFour(head, query, panel, lane, sums, at + lane);
        }
    }

    /** Unpacks two vectors of the panel into four vectors of sums, which stay in registers. */
    private static void multiplyFour(SparseRows head, int query, int[] panel, int lane, float[] sums, int at) {
        FloatVector a = FloatVector.zero(FLOATS);
        FloatVector b = FloatVector.zero(FLOATS);
        FloatVector c = FloatVector.zero(FLOATS);
        FloatVector d = FloatVector.zero(FLOATS);
        int[] offsets = head.terms;
        float[] values = head.values;
        for (int entry = head.starts[query], end = head.starts[query + 1]; entry < end; entry++) {
            FloatVector value = FloatVector.broadcast(FLOATS, values[entry]);
            IntVector first = IntVector.fromArray(INTS, panel, offsets[entry] + lane);
            IntVector second = IntVector.fromArray(INTS, panel, offsets[entry] + lane + STEP);
            a = first.lanewise(VectorOperators.LSHL, 16).reinterpretAsFloats().fma(value, a);
            b = second.lanewise(VectorOperators.LSHL, 16).reinterpretAsFloats().fma(value, b);
            c = first.reinterpretAsFloats().fma(value, c);
            d = second.reinterpretAsFloats().fma(value, d);
        }
        a.intoArray(sums, at);
        b.intoArray(sums, at + STEP);
        c.intoArray(sums, at + Panel.HALF);
        d.intoArray(sums, at + Panel.HALF + STEP);
    }

    @Override
    public void addUniversal(float[] values, int[] panel, float[][] sums, int first, int at) {
        for (int lane = 0; lane < Panel.HALF; lane += STEP) {
            addEight(values, panel, lane, sums, first, at + lane);
        }
    }

    /** Unpacks one vector of the panel for four queries at once, whose eight vectors of sums stay in registers. */
    private static void addEight(float[] values, int[] panel, int lane, float[][] sums, int first, int at) {
        FloatVector lowA = FloatVector.fromArray(FLOATS, sums[first], at);
        FloatVector lowB = FloatVector.fromArray(FLOATS, sums[first + 1], at);
        FloatVector lowC = FloatVector.fromArray(FLOATS, sums[first + 2], at);
        FloatVector lowD = FloatVector.fromArray(FLOATS, sums[first + 3], at);
        FloatVector highA = FloatVector.fromArray(FLOATS, sums[first], at + Panel.HALF);
        FloatVector highB = FloatVector.fromArray(FLOATS, sums[first + 1], at + Panel.HALF);
        FloatVector highC = FloatVector.fromArray(FLOATS, sums[first + 2], at + Panel.HALF);
        FloatVector highD = FloatVector.fromArray(FLOATS, sums[first + 3], at + Panel.HALF);
        for (int i = 0; i < values.length; i += QUERY_GROUP) {
            IntVector pairs = IntVector.fromArray(INTS, panel, i * (Panel.HALF / QUERY_GROUP) + lane);
            FloatVector low = pairs.lanewise(VectorOperators.LSHL, 16).reinterpretAsFloats();
            FloatVector high = pairs.reinterpretAsFloats();
            FloatVector a = FloatVector.broadcast(FLOATS, values[i]);
            lowA = low.fma(a, lowA);
            highA = high.fma(a, highA);
            FloatVector b = FloatVector.broadcast(FLOATS, values[i + 1]);
            lowB = low.fma(b, lowB);
            highB = high.fma(b, highB);
            FloatVector c = FloatVector.broadcast(FLOATS, values[i + 2]);
            lowC = low.fma(c, lowC);
            highC = high.fma(c, highC);
            FloatVector d = FloatVector.broadcast(FLOATS, values[i + 3]);
            lowD = low.fma(d, lowD);
            highD = high.fma(d, highD);
        }
        lowA.intoArray(sums[first], at);
        lowB.intoArray(sums[first + 1], at);
        lowC.intoArray(sums[first + 2], at);
        lowD.intoArray(sums[first + 3], at);
        highA.intoArray(sums[first], at + Panel.HALF);
        highB.intoArray(sums[first + 1], at + Panel.HALF);
        highC.intoArray(sums[first + 2], at + Panel.HALF);
        highD.intoArray(sums[first + 3], at + Panel.HALF);
    }

    @Override
    public int nextReaching(float[] sums, float queryFloor, float[] floors, int from, int to) {
        int at = from;
        while (at < to) {
            int group = nextGroup(sums, queryFloor, floors, at & -(2 * STEP), to);
            int end = Math.min(to, group + 2 * STEP);
            at = ScalarLoops.firstReaching(sums, queryFloor, floors, Math.max(at, group), end);
            if (at < end) {
                return at;
            }
        }
        return to;
    }

    /**
     * Skips two vectors at a time while all sums are below both floors, that is, while all differences are negative.
     */
    private static int nextGroup(float[] sums, float queryFloor, float[] floors, int from, int to) {
        FloatVector floor = FloatVector.broadcast(FLOATS, queryFloor);
        for (int at = from; at < to; at += 2 * STEP) {
            FloatVector a = FloatVector.fromArray(FLOATS, sums, at);
            FloatVector b = FloatVector.fromArray(FLOATS, sums, at + STEP);
            IntVector signs = a.sub(floor)
                    .reinterpretAsInts()
                    .and(b.sub(floor).reinterpretAsInts())
                    .and(a.sub(FloatVector.fromArray(FLOATS, floors, at)).reinterpretAsInts())
                    .and(b.sub(FloatVector.fromArray(FLOATS, floors, at + STEP)).reinterpretAsInts());
            if (signs.compare(VectorOperators.GE, 0).anyTrue()) {
                return at;
            }
        }
        return to;
    }
}
