package dev.docsim.meaning;

import java.util.List;

/** A similarity that has to be computed for one pair of words after another. */
abstract class PairwiseSimilarity<P> implements WordSimilarity<P> {
    private List<P> text = List.of();

    abstract double between(P a, P b);

    @Override
    public void setText(List<P> words) {
        text = words;
    }

    @Override
    public void compare(P word, int count, double[] similarities) {
        for (int i = 0; i < count; i++) {
            similarities[i] = between(word, text.get(i));
        }
    }
}
