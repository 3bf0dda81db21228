package dev.docsim.meaning;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * What a word can have in common with another, such as senses or trigrams.
 *
 * @param keys distinct
 * @param values a number for each, such as how often it occurs
 */
@SuppressWarnings("ArrayRecordComponent")
record WordFeatures(long[] keys, int[] values) {
    static WordFeatures of(Long2IntMap values) {
        long[] keys = values.keySet().toLongArray();
        return new WordFeatures(keys, Arrays.stream(keys).mapToInt(values::get).toArray());
    }

    static WordFeatures counting(LongStream occurrences) {
        Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
        occurrences.forEach(key -> counts.addTo(key, 1));
        return of(counts);
    }

    int size() {
        return keys.length;
    }
}
