package dev.docsim.text;

import java.util.EnumSet;
import java.util.List;

/** The ways of making terms from a text. A term is its kind plus its text. */
public enum TermKind {
    LEMMAS("lemmas"),
    NOUN_PHRASES("noun-phrases"),
    NOUN_PHRASE_WORDS("noun-phrase-words"),
    STEMS("stems"),
    WORDS("words"),
    CHARS("chars"),
    CODES("codes"),
    SHINGLES("shingles"),

    /** Shingles without their text, which are far cheaper. No option names it; a method chooses it where it can. */
    SHINGLE_HASHES("shingle-hashes");

    /** The kinds that a user can ask for. */
    public static final List<TermKind> NAMED = List.copyOf(EnumSet.complementOf(EnumSet.of(SHINGLE_HASHES)));

    private final String label;

    TermKind(String label) {
        this.label = label;
    }

    /** Whether the kind is made from part-of-speech tags, which exist only for English. */
    public boolean needsTagger() {
        return this == LEMMAS || this == NOUN_PHRASES || this == NOUN_PHRASE_WORDS;
    }

    public boolean usesStopList() {
        return this != CODES && !isShingles();
    }

    public boolean isShingles() {
        return this == SHINGLES || this == SHINGLE_HASHES;
    }

    /** The name that options and results use. */
    @Override
    public String toString() {
        return label;
    }
}
