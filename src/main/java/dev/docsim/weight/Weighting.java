package dev.docsim.weight;

import java.io.Serializable;

/**
 * A term's weight is the product of a factor from its document and a factor from the corpus, computed in double and
 * rounded once to float. Implementations are immutable, never negative, and give the same bits on every machine.
 */
public interface Weighting extends Serializable {
    /**
     * The factor from the document.
     *
     * @param count f, the term's count in the document
     * @param degree how many distinct other terms closely precede it; 0 unless {@link #needsDegrees()}
     */
    double local(int count, int degree, DocumentSize document, CorpusSize corpus);

    /** The factor from the corpus. */
    double global(TermStatistics term, CorpusSize corpus);

    /**
     * Bounds how much a weight grows beyond its {@link #global} factor while the documents' mean length grows by a
     * factor of at least 1. Infinite if there is no such bound.
     */
    default double localGrowth(double ofMeanLength) {
        return 1;
    }

    default boolean needsDegrees() {
        return false;
    }
}
