package dev.docsim.measure;

import java.util.Arrays;

/** The correlation of the ranks, ties taking their mean rank. The zeros' rank is subtracted, so that they stay zero. */
record Spearman() implements Correlation {
    @Override
    public String label() {
        return "spearman";
    }

    @Override
    public double[] values(float[] weights, long dimensions) {
        long[] order = new long[weights.length];
        int nonZeros = 0;
        int negatives = 0;
        for (int i = 0; i < weights.length; i++) {
            if (weights[i] != 0) {
                order[nonZeros++] = (long) sortableBits(weights[i]) << 32 | i;
                negatives += weights[i] < 0 ? 1 : 0;
            }
        }
        Arrays.sort(order, 0, nonZeros);

        long zeros = dimensions - nonZeros;
        double rankOfZeros = negatives + (zeros + 1) / 2.0;
        double[] ranks = new double[weights.length];
        int from = 0;
        while (from < nonZeros) {
            int to = from + 1;
            while (to < nonZeros && order[to] >> 32 == order[from] >> 32) {
                to++;
            }
            double rank = (from + 1 + to) / 2.0 + (from < negatives ? 0 : zeros);
            for (; from < to; from++) {
                ranks[(int) order[from]] = rank - rankOfZeros;
            }
        }
        return ranks;
    }

    private static int sortableBits(float value) {
        int bits = Float.floatToRawIntBits(value);
        return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
    }
}
