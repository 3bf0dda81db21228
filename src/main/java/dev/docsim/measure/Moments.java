package dev.docsim.measure;

import java.io.Serializable;

/**
 * What {@link Measure#score} needs of one transformed vector, with sum S, sum of squares Q and V coordinates.
 *
 * @param squares Q
 * @param norm √Q
 * @param offset S/√V
 * @param spread √(Q − S²/V)
 */
public record Moments(double squares, double norm, double offset, double spread) implements Serializable {
    public static Moments of(double[] values, long dimensions) {
        double sum = 0;
        double squares = 0;
        for (double value : values) {
            sum += value;
            squares += value * value;
        }
        return new Moments(
                squares,
                Math.sqrt(squares),
                sum / Math.sqrt((double) dimensions),
                Math.sqrt(squares - sum * sum / dimensions));
    }

    /** Whether the vector has a score with any other. */
    public boolean defined() {
        return squares > 0;
    }

    /** The cosine between the vector and the all-ones direction. */
    double cosineToOnes() {
        return offset / norm;
    }

    /** The extremes of {@link Moments#cosineToOnes} over a set of vectors. */
    public record Range(double lowest, double highest) implements Serializable {
        /** For vectors of which nothing is known. */
        public static final Range ANY = new Range(-1, 1);

        public static Range of(Moments[] all) {
            double lowest = 1;
            double highest = -1;
            for (Moments moments : all) {
                if (moments.defined()) {
                    lowest = Math.min(lowest, moments.cosineToOnes());
                    highest = Math.max(highest, moments.cosineToOnes());
                }
            }
            return lowest > highest ? new Range(0, 0) : new Range(lowest, highest);
        }

        double maxAbsolute() {
            return Math.max(-lowest, highest);
        }
    }
}
