package dev.docsim.tagger;

import org.jspecify.annotations.Nullable;

/** A distinct token, with what is known of it out of context. Threads share it. */
final class Token {
    final String text;
    final WordFactors factors;
    final Sentences.Punctuation punctuation;
    /** The lemma for each of the token's possible tags, filled in on demand. Racing threads write equal values. */
    final @Nullable Lemma[] lemmas;

    Token(String text, WordFactors factors) {
        this.text = text;
        this.factors = factors;
        punctuation = Sentences.Punctuation.of(text);
        lemmas = new Lemma[factors.tags().length];
    }
}
