package dev.docsim.measure;

import java.util.Arrays;

/** A measure of two sets of terms. Every term counts as 1, so the dot product is the number shared. */
public interface SetMeasure extends Measure {
    @Override
    default double[] transform(float[] weights, long dimensions) {
        double[] ones = new double[weights.length];
        Arrays.fill(ones, 1);
        return ones;
    }
}
