package dev.docsim.incremental;

import dev.docsim.engine.Keys;
import java.io.Serializable;
import java.util.Arrays;

/**
 * Numbers a corpus's positions from 0, across its partitions. An ordinal is half the size of a {@link Keys key}, and
 * can index an array.
 *
 * @param starts each partition's first ordinal, and then the number of all
 */
@SuppressWarnings("ArrayRecordComponent")
record Ordinals(int[] starts) implements Serializable {
    static Ordinals of(int[] partitionSizes) {
        int[] starts = new int[partitionSizes.length + 1];
        Arrays.setAll(starts, i -> i == 0 ? 0 : Math.addExact(starts[i - 1], partitionSizes[i - 1]));
        return new Ordinals(starts);
    }

    int size() {
        return starts[starts.length - 1];
    }

    int ordinal(long key) {
        return starts[Keys.partition(key)] + Keys.position(key);
    }

    int[] ordinals(long[] keys) {
        int[] ordinals = new int[keys.length];
        Arrays.setAll(ordinals, i -> ordinal(keys[i]));
        return ordinals;
    }

    long[] keys(int[] ordinals) {
        long[] keys = new long[ordinals.length];
        for (int i = 0; i < keys.length; i++) {
            int partition = Ranges.indexOf(starts, ordinals[i]);
            keys[i] = Keys.of(partition, ordinals[i] - starts[partition]);
        }
        return keys;
    }
}
