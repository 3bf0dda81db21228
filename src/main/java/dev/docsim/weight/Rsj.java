package dev.docsim.weight;

/** ln(N/df): the Robertson–Spärck Jones weight without relevance information. */
record Rsj() implements Weighting {
    @Override
    public double local(int count, int degree, DocumentSize document, CorpusSize corpus) {
        return 1;
    }

    @Override
    public double global(TermStatistics term, CorpusSize corpus) {
        return term.idf(corpus);
    }
}
