package dev.docsim.analyzer;

import dev.docsim.text.TermKind;

/** Receives a text's terms. Those of one kind arrive in the text's order; kinds may interleave. */
@FunctionalInterface
public interface TermSink {
    void accept(TermKind kind, String term);

    /** Receives a stop word, so that one pass gives the terms both with and without the stop list. */
    default void stopped(TermKind kind, String term) {}

    /** Receives a term of the kind {@link TermKind#SHINGLE_HASHES}. */
    default void hashed(long shingle) {}
}
