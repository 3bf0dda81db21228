package dev.docsim.kernel;

import java.util.Arrays;

/** Plain loops, for a JVM without the Vector API. */
final class ScalarLoops implements InnerLoops {
    @Override
    public String name() {
        return "scalar";
    }

    @Override
    public double denseShare() {
        return 0.7;
    }

    @Override
    public void multiply(SparseRows head, int query, int[] panel, float[] sums, int at) {
        Arrays.fill(sums, at, at + Panel.WIDTH, 0);
        for (int entry = head.starts[query]; entry < head.starts[query + 1]; entry++) {
            add(head.values[entry], panel, head.terms[entry], sums, at);
        }
    }

    @Override
    public void addUniversal(float[] values, int[] panel, float[][] sums, int first, int at) {
        for (int i = 0; i < values.length; i++) {
            add(values[i], panel, i / QUERY_GROUP * Panel.HALF, sums[first + i % QUERY_GROUP], at);
        }
    }

    private static void add(float value, int[] panel, int offset, float[] sums, int at) {
        for (int lane = 0; lane < Panel.HALF; lane++) {
            int pair = panel[offset + lane];
            sums[at + lane] += value * Float.intBitsToFloat(pair << 16);
            sums[at + Panel.HALF + lane] += value * Float.intBitsToFloat(pair);
        }
    }

    @Override
    public int nextReaching(float[] sums, float queryFloor, float[] floors, int from, int to) {
        return firstReaching(sums, queryFloor, floors, from, to);
    }

    static int firstReaching(float[] sums, float queryFloor, float[] floors, int from, int to) {
        for (int at = from; at < to; at++) {
            if (sums[at] >= queryFloor || sums[at] >= floors[at]) {
                return at;
            }
        }
        return to;
    }
}
