package dev.docsim.measure;

/** Shared terms over the terms of the smaller document, so that an excerpt scores 1 with its source. */
record Containment() implements SetMeasure {
    @Override
    public String label() {
        return "containment";
    }

    @Override
    public double score(double dot, Moments a, Moments b) {
        return dot / Math.min(a.squares(), b.squares());
    }

    /** The smaller set has not shrunk by more than the factor's square. */
    @Override
    public double grown(double score, double factor) {
        return score * factor * factor;
    }

    /** The cosine is the score times √(smaller / larger), and a set's cosine to the all-ones vector is √(size / V). */
    @Override
    public double minCosine(double score, Moments a, Moments.Range others) {
        double own = a.cosineToOnes();
        return score * Math.min(1, Math.min(own / others.highest(), others.lowest() / own));
    }

    @Override
    public double sensitivity(double score, Moments a, Moments.Range others) {
        return score;
    }
}
