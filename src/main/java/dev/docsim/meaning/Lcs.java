package dev.docsim.meaning;

import dev.docsim.text.TermKind;
import java.util.Arrays;

/** The longest common subsequence of the letters, over the words' mean length. */
final class Lcs extends PairwiseSimilarity<int[]> {
    /** The work grows with the square of the length, and a longer term is no word. */
    private static final int MAX_LETTERS = 256;

    private final int[] lengths = new int[MAX_LETTERS];

    @Override
    public int[] profile(TermKind kind, String word) {
        return word.codePoints().limit(MAX_LETTERS).toArray();
    }

    @Override
    double between(int[] a, int[] b) {
        Arrays.fill(lengths, 0, b.length, 0);
        for (int letter : a) {
            int diagonal = 0;
            int left = 0;
            for (int j = 0; j < b.length; j++) {
                int above = lengths[j];
                left = Math.max(Math.max(left, above), diagonal + (letter == b[j] ? 1 : 0));
                lengths[j] = left;
                diagonal = above;
            }
        }
        return 2.0 * lengths[b.length - 1] / (a.length + b.length);
    }
}
