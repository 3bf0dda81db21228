package dev.docsim.kernel;

import dev.docsim.measure.Moments;

/**
 * Bounds on the error of the cosines that {@link Screen} estimates for one block's rows against another's.
 *
 * <p>Rounding each value and product to float32 and adding n products in any order errs by at most e / (1 − e) times
 * the sum of their magnitudes, where e = (n + 3)·2⁻²⁴, plus the rounding of the targets' stored values. That sum is at
 * most 1 for unit vectors, and is the cosine itself when no value is negative.
 */
final class ErrorBounds {
    private static final double UNIT_ROUNDOFF = 0x1p-24;

    /** Covers the values that the screen neglects, and float64's own rounding. */
    private static final double ABSOLUTE_ERROR = 1e-10;

    private final Block own;
    private final Moments.Range others;
    private final boolean signed;
    private final double storageError;

    ErrorBounds(Block own, Block others, TermLayout layout) {
        this.own = own;
        this.others = others.range;
        this.signed = own.signed || others.signed;
        double roundoff = layout.headSize() > 0 ? Math.max(Panel.ROUNDOFF, Tile.ROUNDOFF) : Tile.ROUNDOFF;
        this.storageError = roundoff / (1 - roundoff);
    }

    /** A floor that the screened cosine reaches whenever the true one reaches {@code cosine}. */
    float floor(int row, double cosine) {
        if (!own.moments[0][row].defined()) {
            return Screen.UNREACHABLE;
        }
        return Math.nextDown((float) (cosine - relativeError(row) * (signed ? 1 : Math.abs(cosine)) - ABSOLUTE_ERROR));
    }

    /** The largest error in a score of up to {@code score} that is estimated from the screened cosine. */
    double scoreError(int row, double score) {
        double error = relativeError(row);
        return error > 1
                ? error
                : error * sensitivity(row, signed ? 1 : Math.abs(score)) + ABSOLUTE_ERROR * sensitivity(row, 1);
    }

    private double sensitivity(int row, double score) {
        return own.space.ranking().sensitivity(score, own.moments[0][row], others);
    }

    private double relativeError(int row) {
        double error = (own.length(row) + 3) * UNIT_ROUNDOFF + storageError;
        // With hundreds of thousands of terms the bounds stop holding, and every pair must survive.
        return error < 0.02 ? error / (1 - error) : 4;
    }
}
