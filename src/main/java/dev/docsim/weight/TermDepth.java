package dev.docsim.weight;

/** exp(−(f − m)²) · ln(N·D / (df·L)), where m is the mean count of the document's terms. */
record TermDepth() implements Weighting {
    @Override
    public double local(int count, int degree, DocumentSize document, CorpusSize corpus) {
        double deviation = count - (double) document.length() / document.distinct();
        return StrictMath.exp(-deviation * deviation);
    }

    @Override
    public double global(TermStatistics term, CorpusSize corpus) {
        return StrictMath.log((double) corpus.documents() * term.length() / ((double) term.documents() * term.count()));
    }

    /** Its weights can be so small that rounding them to float changes them by any factor. */
    @Override
    public double localGrowth(double ofMeanLength) {
        return Double.POSITIVE_INFINITY;
    }
}
