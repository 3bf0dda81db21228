package dev.docsim.meaning;

import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Two texts whose distinct words are numbered: first those of the first text, in its order, then the rest. */
final class TextPair<P> {
    private static final int NO_MATCH = -1;

    /** One text's words, in its order, and their weights. */
    @SuppressWarnings("ArrayRecordComponent")
    record Text(int[] words, float[] weights) {
        int size() {
            return words.length;
        }
    }

    final Text first;
    final Text second;

    private final WordSimilarity<P> similarity;
    private final List<Word<P>> words;
    private final boolean[] shared;
    private final int[] matches;
    private final double[] bestSimilarities;
    private boolean matched;

    /** The text that the word similarity has been given, and the last word's similarities to its words. */
    private @Nullable Text compared;

    private final double[] similarities;

    TextPair(WeightedTerms a, WeightedTerms b, Function<String, Word<P>> wordOfKey, WordSimilarity<P> similarity) {
        this.similarity = similarity;
        words = new ArrayList<>(a.size() + b.size());
        Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>(a.size() + b.size());
        first = numberWords(a, wordOfKey, numbers);
        second = numberWords(b, wordOfKey, numbers);
        shared = new boolean[size()];
        matches = new int[size()];
        bestSimilarities = new double[size()];
        similarities = new double[Math.max(a.size(), b.size())];
        Arrays.fill(matches, NO_MATCH);
        for (int word : second.words) {
            if (word < first.size()) {
                shared[word] = true;
                offerMatch(word, word, 1);
            }
        }
    }

    private Text numberWords(WeightedTerms text, Function<String, Word<P>> wordOfKey, Object2IntMap<String> numbers) {
        int[] own = new int[text.size()];
        for (int i = 0; i < own.length; i++) {
            own[i] = numbers.getOrDefault(text.keys()[i], words.size());
            if (own[i] == words.size()) {
                numbers.put(text.keys()[i], own[i]);
                words.add(wordOfKey.apply(text.keys()[i]));
            }
        }
        return new Text(own, text.weights());
    }

    /** Finds the best match of each unshared word. This takes quadratic time, so it waits until it is needed. */
    private void matchUnshared() {
        if (matched) {
            return;
        }
        matched = true;
        for (int a : first.words) {
            double[] values = similarities(a, second, second.size());
            for (int i = 0; i < second.size(); i++) {
                if (values[i] > 0) {
                    offerMatch(a, second.words[i], values[i]);
                    offerMatch(second.words[i], a, values[i]);
                }
            }
        }
    }

    private void offerMatch(int word, int match, double value) {
        if (value > bestSimilarities[word]) {
            bestSimilarities[word] = value;
            matches[word] = match;
        }
    }

    /** The number of distinct words in both texts together. */
    int size() {
        return words.size();
    }

    Word<P> word(int word) {
        return words.get(word);
    }

    boolean isShared(int word) {
        return shared[word];
    }

    boolean isInFirst(int word) {
        return word < first.size();
    }

    /**
     * A word's similarities to a text's first {@code count} words: 1 to itself, and 0 to terms of another kind. The
     * next call reuses the array.
     */
    @SuppressWarnings("ReferenceEquality")
    double[] similarities(int word, Text text, int count) {
        if (text != compared) {
            List<P> profiles = new ArrayList<>(text.size());
            for (int each : text.words) {
                profiles.add(words.get(each).profile);
            }
            similarity.setText(profiles);
            compared = text;
        }
        Word<P> own = words.get(word);
        Arrays.fill(similarities, 0);
        similarity.compare(own.profile, count, similarities);
        for (int i = 0; i < count; i++) {
            if (text.words[i] == word) {
                similarities[i] = 1;
            } else if (similarities[i] > 0 && words.get(text.words[i]).kind != own.kind) {
                similarities[i] = 0;
            }
        }
        return similarities;
    }

    /** The other text's word that is most like this one, the earliest of equals; a shared word matches itself. */
    int match(int word) {
        matchUnshared();
        return matches[word];
    }

    /** The word's similarity to its match. */
    double bestSimilarity(int word) {
        matchUnshared();
        return bestSimilarities[word];
    }
}
