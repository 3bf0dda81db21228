package dev.docsim.tagger;

/** The patterns of nouns (N), adjectives (A) and prepositions (P) that make a noun phrase. */
public enum NounPhraseFilter {
    /** {@code N+ N} */
    NOUNS("1"),
    /** {@code (A|N)+ N} */
    MODIFIED_NOUNS("2"),
    /** {@code (A|N)* (N P)? (A|N)* N} */
    WITH_PREPOSITION("3");

    private final String number;

    NounPhraseFilter(String number) {
        this.number = number;
    }

    /** Passes the leftmost longest phrases of a sentence to the handler, without overlaps. */
    public void findAll(Lemma[] words, int sentenceStart, int sentenceEnd, SpanHandler handler) {
        int start = sentenceStart;
        while (start < sentenceEnd) {
            int end = matchEnd(words, start, sentenceEnd);
            if (end > start) {
                handler.accept(start, end);
                start = end;
            } else {
                start = nextPossibleStart(words, start, sentenceEnd);
            }
        }
    }

    /** Where no phrase starts at an adjective, none starts at the adjectives that follow it. */
    private static int nextPossibleStart(Lemma[] words, int start, int limit) {
        int next = start;
        while (next < limit && words[next].wordClass() == WordClass.ADJECTIVE) {
            next++;
        }
        return Math.max(next, start + 1);
    }

    /** The end of the longest phrase that starts at {@code start}, or {@code start} where none does. */
    private int matchEnd(Lemma[] words, int start, int limit) {
        int end = afterLastNoun(words, start, limit);
        if (this != WITH_PREPOSITION) {
            return end - start >= 2 ? end : start;
        }
        if (end > start && end < limit && words[end].wordClass() == WordClass.PREPOSITION) {
            int objectEnd = afterLastNoun(words, end + 1, limit);
            return objectEnd > end + 1 ? objectEnd : end;
        }
        return end;
    }

    /** Where the last noun ends in the run of nouns and modifiers at {@code start}. */
    private int afterLastNoun(Lemma[] words, int start, int limit) {
        int end = start;
        for (int i = start; i < limit; i++) {
            if (words[i].wordClass() == WordClass.NOUN) {
                end = i + 1;
            } else if (this == NOUNS || words[i].wordClass() != WordClass.ADJECTIVE) {
                break;
            }
        }
        return end;
    }

    /** The number that options use. */
    @Override
    public String toString() {
        return number;
    }
}
