package dev.docsim.meaning;

import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import org.jspecify.annotations.Nullable;

/** A term with its profile for a word similarity, and its traits, which are computed on first use. */
final class Word<P> {
    final TermKind kind;
    final String text;
    final P profile;
    private @Nullable WordTraits traits;

    Word(String key, WordSimilarity<P> similarity) {
        kind = Term.kind(key);
        text = Term.text(key);
        profile = similarity.profile(kind, text);
    }

    WordTraits traits() {
        if (traits == null) {
            traits = WordTraits.of(text);
        }
        return traits;
    }
}
