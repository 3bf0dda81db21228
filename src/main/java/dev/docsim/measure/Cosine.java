package dev.docsim.measure;

/** a·b / (|a||b|). */
record Cosine() implements Measure {
    @Override
    public String label() {
        return "cosine";
    }

    @Override
    public double[] transform(float[] weights, long dimensions) {
        double[] values = new double[weights.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = weights[i];
        }
        return values;
    }

    @Override
    public boolean isLinearInWeights() {
        return true;
    }

    @Override
    public double score(double dot, Moments a, Moments b) {
        return dot / (a.norm() * b.norm());
    }

    @Override
    public double minCosine(double score, Moments a, Moments.Range others) {
        return score;
    }

    @Override
    public double sensitivity(double score, Moments a, Moments.Range others) {
        return score;
    }
}
