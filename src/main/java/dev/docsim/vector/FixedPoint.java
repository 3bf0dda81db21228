package dev.docsim.vector;

import java.io.Serializable;

/**
 * Rounds numbers so that their float64 sums are exact. Such a sum is the same in any order, and so for any partitions.
 *
 * @param shift adding it pushes a number's lowest bits out of the mantissa
 */
public record FixedPoint(double shift) implements Serializable {
    /** For sums of up to {@code count} numbers, each from -1 to 1. */
    public static FixedPoint forSumOf(long count) {
        return new FixedPoint(6.0 * Long.highestOneBit(Math.max(1, count)));
    }

    public double round(double value) {
        return (value + shift) - shift;
    }
}
