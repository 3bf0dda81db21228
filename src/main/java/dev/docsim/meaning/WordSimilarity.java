package dev.docsim.meaning;

import dev.docsim.text.TermKind;
import java.util.List;

/**
 * How alike two different words are: symmetric, and from 0 to 1. A word is compared with all words of a text at once.
 * An instance serves one thread.
 *
 * @param <P> a word's profile: the data that comparisons need, computed once for each word
 */
interface WordSimilarity<P> {
    P profile(TermKind kind, String word);

    /** Sets the words that {@link #compare} compares with. */
    void setText(List<P> words);

    /**
     * Gives the word's similarity to at least the text's first {@code count} words.
     *
     * @param similarities a 0 for each of the text's words, which this replaces
     */
    void compare(P word, int count, double[] similarities);
}
