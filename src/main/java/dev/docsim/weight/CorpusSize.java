package dev.docsim.weight;

import java.io.Serializable;

/**
 * A corpus's size before terms are pruned by document frequency.
 *
 * @param documents N, the number of documents that have any term
 * @param length the sum of their lengths n
 */
public record CorpusSize(long documents, long length) implements Serializable {
    public static final CorpusSize EMPTY = new CorpusSize(0, 0);

    /** The size of a corpus of one document with this length. */
    public static CorpusSize ofDocument(long length) {
        return new CorpusSize(length > 0 ? 1 : 0, length);
    }

    public CorpusSize plus(CorpusSize other) {
        return new CorpusSize(documents + other.documents, length + other.length);
    }

    public double meanLength() {
        return (double) length / documents;
    }

    /** The length normalisation that BM25 and TW-IDF share: 1 − b + b·n / mean n. */
    double pivot(DocumentSize document, double b) {
        return 1 - b + b * document.length() / meanLength();
    }
}
