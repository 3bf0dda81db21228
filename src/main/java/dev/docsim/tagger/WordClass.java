package dev.docsim.tagger;

/** What a noun-phrase filter needs to know of a part-of-speech tag. */
enum WordClass {
    NOUN,
    ADJECTIVE,
    PREPOSITION,
    OTHER;

    static WordClass of(String tag) {
        if (tag.startsWith("NN")) {
            return NOUN;
        }
        if (tag.startsWith("JJ")) {
            return ADJECTIVE;
        }
        return tag.equals("IN") ? PREPOSITION : OTHER;
    }
}
