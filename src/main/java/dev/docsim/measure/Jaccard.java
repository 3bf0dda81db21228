package dev.docsim.measure;

/** Shared terms over the terms in either. */
record Jaccard() implements SetMeasure {
    @Override
    public String label() {
        return "jaccard";
    }

    @Override
    public double score(double dot, Moments a, Moments b) {
        return dot / (a.squares() + b.squares() - dot);
    }

    /** Neither set has shrunk by more than the factor's square, so the Dice coefficient has not grown by more. */
    @Override
    public double grown(double score, double factor) {
        double dice = Math.min(1, factor * factor * 2 * score / (1 + score));
        return dice / (2 - dice);
    }

    /** The cosine of two sets is at least their Dice coefficient, 2J / (1 + J). */
    @Override
    public double minCosine(double score, Moments a, Moments.Range others) {
        return 2 * score / (1 + score);
    }

    /** The dot product times the score's derivative by it is J(1 + J). The factor 1.1 allows for curvature. */
    @Override
    public double sensitivity(double score, Moments a, Moments.Range others) {
        return 1.1 * score * (1 + score);
    }
}
