package dev.docsim.measure;

import dev.docsim.option.ValueType;
import java.io.Serializable;

/**
 * The lowest score that counts.
 *
 * @param minScore a published score, in millionths; see {@link Scores}
 */
public record Threshold(int minScore) implements Serializable {
    /** Every pair counts, even one whose score is undefined. */
    public static final Threshold NONE = new Threshold(Scores.UNDEFINED);

    public static final Threshold ABOVE_ZERO = new Threshold(1);

    /** For options that take any score. */
    public static final ValueType<Threshold> ANY =
            ValueType.number("a number from -1 to 1", score -> Math.abs(score) <= 1, Threshold::of);

    public static final ValueType<Threshold> POSITIVE =
            ValueType.number("a number above 0 and at most 1", score -> score > 0 && score <= 1, Threshold::of);

    public static Threshold of(double score) {
        return new Threshold(Scores.atLeast(score));
    }

    public boolean isPositive() {
        return minScore > 0;
    }
}
