package dev.docsim.weight;

/** (k1+1)f / (K+f) · ln(N/df), where K = k1(1 − b + b·n / mean n). */
public record Bm25(double k1, double b) implements Weighting {
    @Override
    public double local(int count, int degree, DocumentSize document, CorpusSize corpus) {
        return (k1 + 1) * count / (k1 * corpus.pivot(document, b) + count);
    }

    @Override
    public double global(TermStatistics term, CorpusSize corpus) {
        return term.idf(corpus);
    }

    @Override
    public double localGrowth(double ofMeanLength) {
        return ofMeanLength;
    }
}
