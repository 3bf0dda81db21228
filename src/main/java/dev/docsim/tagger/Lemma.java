package dev.docsim.tagger;

/**
 * A token's lemma under one part-of-speech tag.
 *
 * @param text the lemma, spelled as a term
 * @param isTerm false for punctuation and stop words
 * @param isStopped whether it is a stop word
 */
public record Lemma(String text, boolean isTerm, boolean isStopped, WordClass wordClass) {}
