package dev.docsim.meaning;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * A text's words by their features. Most pairs of words share none, and so are never visited. It is a chained hash
 * table whose arrays serve one text after another. Not thread-safe.
 */
final class FeatureIndex {
    private static final int END = -1;

    /** For each bucket its first entry, and for each entry the next in its bucket. */
    private int[] first = {};

    private int[] next = {};
    private long[] keys = {};
    private int[] values = {};
    private int[] words = {};
    private int mask;

    /** Receives a feature that the word looked up shares with an indexed word, and the value that each has for it. */
    interface SharedFeature {
        void accept(int indexedWord, long key, int value, int indexedValue);
    }

    /** Indexes these words in place of the last ones. */
    <P> void index(List<P> profiles, Function<P, WordFeatures> featuresOf) {
        int size = 0;
        for (P profile : profiles) {
            size += featuresOf.apply(profile).size();
        }
        mask = HashCommon.nextPowerOfTwo(4 * size + 1) - 1;
        first = IntArrays.grow(first, mask + 1, 0);
        Arrays.fill(first, 0, mask + 1, END);
        next = IntArrays.grow(next, size, 0);
        keys = LongArrays.grow(keys, size, 0);
        values = IntArrays.grow(values, size, 0);
        words = IntArrays.grow(words, size, 0);
        int entry = 0;
        for (int word = 0; word < profiles.size(); word++) {
            WordFeatures features = featuresOf.apply(profiles.get(word));
            for (int i = 0; i < features.size(); i++, entry++) {
                keys[entry] = features.keys()[i];
                values[entry] = features.values()[i];
                words[entry] = word;
                int bucket = bucket(keys[entry]);
                next[entry] = first[bucket];
                first[bucket] = entry;
            }
        }
    }

    void forEachShared(WordFeatures features, SharedFeature receiver) {
        for (int i = 0; i < features.size(); i++) {
            long key = features.keys()[i];
            for (int entry = first[bucket(key)]; entry != END; entry = next[entry]) {
                if (keys[entry] == key) {
                    receiver.accept(words[entry], key, features.values()[i], values[entry]);
                }
            }
        }
    }

    private int bucket(long key) {
        return (int) HashCommon.mix(key) & mask;
    }
}
