package dev.docsim.tagger;

/** Receives a run of tokens, such as a sentence or a phrase; the end is exclusive. */
@FunctionalInterface
public interface SpanHandler {
    void accept(int start, int end);
}
