package dev.docsim.weight;

/** tw / (1 − b + b·n / mean n) · ln((N+1)/df), where tw is the term's in-degree in the document's graph of words. */
public record TwIdf(double b) implements Weighting {
    @Override
    public double local(int count, int degree, DocumentSize document, CorpusSize corpus) {
        return degree / corpus.pivot(document, b);
    }

    @Override
    public double global(TermStatistics term, CorpusSize corpus) {
        return term.smoothIdf(corpus);
    }

    @Override
    public boolean needsDegrees() {
        return true;
    }

    @Override
    public double localGrowth(double ofMeanLength) {
        return ofMeanLength;
    }
}
