package dev.docsim.measure;

/**
 * Pearson's correlation of sparse vectors over all V coordinates: (a·b − Sa·Sb/V) / √((Qa − Sa²/V)(Qb − Sb²/V)), where
 * S is a vector's sum and Q its sum of squares.
 */
interface Correlation extends Measure {
    /** The values to correlate; a coordinate that is not listed is zero. */
    double[] values(float[] weights, long dimensions);

    /**
     * A vector that lists every coordinate is centred, which changes no correlation. Only such a vector can be constant
     * or nearly so, where Q − S²/V would be all rounding error.
     */
    @Override
    default double[] transform(float[] weights, long dimensions) {
        double[] values = values(weights, dimensions);
        if (values.length < dimensions || values.length == 0) {
            return values;
        }
        double first = values[0];
        double sum = 0;
        for (double value : values) {
            sum += value - first;
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i] - first - sum / values.length;
        }
        return values;
    }

    @Override
    default boolean isCorrelation() {
        return true;
    }

    @Override
    default double score(double dot, Moments a, Moments b) {
        return (dot - a.offset() * b.offset()) / (a.spread() * b.spread());
    }

    /**
     * With t = {@link Moments#cosineToOnes}, cosine = score · √(1 − ta²) · √(1 − tb²) + ta·tb. Each summand takes the
     * tb that makes it smallest.
     */
    @Override
    default double minCosine(double score, Moments a, Moments.Range others) {
        double t = a.cosineToOnes();
        return score * (a.spread() / a.norm()) * Math.sqrt(1 - others.maxAbsolute() * others.maxAbsolute())
                + Math.min(t * others.lowest(), t * others.highest());
    }

    /**
     * With l = offset / spread, a·b over the spreads is the score plus la·lb, and the norms over the spreads multiply
     * to √(1 + la²)·√(1 + lb²). Half of la² + lb² bounds the excess in both.
     */
    @Override
    default double sensitivity(double score, Moments a, Moments.Range others) {
        return score + (offsetRatioSquared(a.cosineToOnes()) + offsetRatioSquared(others.maxAbsolute())) / 2;
    }

    /** (offset / spread)² of a vector whose cosine to the all-ones vector is t. */
    private static double offsetRatioSquared(double t) {
        return t * t / (1 - t * t);
    }
}
