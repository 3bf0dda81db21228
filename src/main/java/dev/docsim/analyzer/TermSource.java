package dev.docsim.analyzer;

import dev.docsim.text.Passage;

/** Makes some of the kinds of term. */
interface TermSource {
    void emit(Passage passage, TermSink sink);

    /** Ends a text, which may have had several passages. */
    default void finish(TermSink sink) {}
}
