package dev.docsim.measure;

/** The correlation of the weights. */
record Pearson() implements Correlation {
    @Override
    public String label() {
        return "pearson";
    }

    @Override
    public boolean isLinearInWeights() {
        return true;
    }

    @Override
    public double[] values(float[] weights, long dimensions) {
        return Measures.COSINE.transform(weights, dimensions);
    }
}
