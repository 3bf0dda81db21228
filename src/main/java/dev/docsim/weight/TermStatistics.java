package dev.docsim.weight;

/**
 * A term's statistics over the whole corpus.
 *
 * @param documents df, the number of documents that have it
 * @param count L, its count in the corpus
 * @param length D, the total length of the documents that have it
 */
public record TermStatistics(long documents, long count, long length) {
    /** ln(N/df), which is 0 for a term that every document has. */
    double idf(CorpusSize corpus) {
        return StrictMath.log((double) corpus.documents() / documents);
    }

    /** ln((N+1)/df), which is never 0. */
    double smoothIdf(CorpusSize corpus) {
        return StrictMath.log((corpus.documents() + 1.0) / documents);
    }
}
