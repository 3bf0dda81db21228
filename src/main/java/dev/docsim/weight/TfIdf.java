package dev.docsim.weight;

/** f/n · ln(N/df). */
record TfIdf() implements Weighting {
    @Override
    public double local(int count, int degree, DocumentSize document, CorpusSize corpus) {
        return (double) count / document.length();
    }

    @Override
    public double global(TermStatistics term, CorpusSize corpus) {
        return term.idf(corpus);
    }
}
