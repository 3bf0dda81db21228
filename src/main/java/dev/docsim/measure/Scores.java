package dev.docsim.measure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Converts published scores. These are ints: the float64 score in millionths, correctly rounded. Thresholds and sorting
 * use this rounded value.
 */
public final class Scores {
    public static final int ONE = 1_000_000;
    public static final int UNDEFINED = Integer.MIN_VALUE;

    private Scores() {}

    /** The published score of two vectors with this dot product. */
    public static int of(Measure measure, double dot, Moments a, Moments b) {
        return a.defined() && b.defined() ? round(measure.score(dot, a, b)) : UNDEFINED;
    }

    public static int round(double score) {
        double scaled = score * ONE;
        double rounded = Math.rint(scaled);
        if (Math.abs(scaled - rounded) == 0.5) {
            // The product was itself rounded, and may have made a tie that the score is not.
            BigDecimal exact = new BigDecimal(score).movePointRight(6);
            rounded = exact.setScale(0, RoundingMode.HALF_EVEN).doubleValue();
        }
        return Math.max(-ONE, Math.min(ONE, (int) rounded));
    }

    /** The lowest published score that is at least this threshold. */
    public static int atLeast(double threshold) {
        BigDecimal millionths = BigDecimal.valueOf(threshold).movePointRight(6);
        return millionths.setScale(0, RoundingMode.CEILING).intValueExact();
    }

    /** A little less than any true score that is published as this one. */
    public static double leastRoundingTo(int score) {
        return (score - 0.501) / ONE;
    }

    public static double toDouble(int score) {
        return (double) score / ONE;
    }

    /** Null for an undefined score. */
    public static @Nullable Double orNull(int score) {
        return score == UNDEFINED ? null : toDouble(score);
    }

    /** Appends a defined score with six decimals. */
    public static StringBuilder append(StringBuilder text, int score) {
        int magnitude = Math.abs(score);
        text.append(score < 0 ? "-" : "").append(magnitude / ONE);
        int point = text.length();
        text.append(ONE + magnitude % ONE).setCharAt(point, '.');
        return text;
    }
}
