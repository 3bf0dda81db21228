package dev.docsim.text;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cache of fixed size whose keys are spans of a character array, so that a hit allocates nothing.
 *
 * <p>Threads share it without locks: entries are immutable, and a lost write only means computing a value again. A
 * key lives in one of a few adjacent slots. When all are taken, a new key replaces the last, which spares the
 * common words that came first.
 */
public final class SpanCache<V> {
    private static final int WAYS = 4;
    /** Longer keys rarely recur, and would make the memory bound loose. */
    private static final int MAX_KEY = 80;

    /** Up to nine ASCII characters are the digits of a long in this base, so such a key need not be compared. */
    private static final int RADIX = 131;

    private static final int MAX_EXACT_KEY = 9;
    private static final int BYTES_PER_ENTRY = 40;
    /** For the key, and for the part of the value that grows with it. */
    private static final int BYTES_PER_CHAR = 6;

    private final @Nullable Entry<V>[] slots;
    private final int mask;
    private final int bytesPerValue;
    private final CacheBudget budget;

    @SuppressWarnings("unchecked")
    SpanCache(int capacity, int bytesPerValue, CacheBudget budget) {
        slots = (Entry<V>[]) new Entry<?>[capacity + WAYS];
        mask = capacity - 1;
        this.bytesPerValue = bytesPerValue;
        this.budget = budget;
    }

    void clear() {
        Arrays.fill(slots, null);
    }

    public V get(String key, Function<String, V> compute) {
        return get(key.toCharArray(), 0, key.length(), compute);
    }

    public V get(char[] text, int start, int end, Function<String, V> compute) {
        long hash = 0;
        int allBits = 0;
        for (int i = start; i < end; i++) {
            hash = RADIX * hash + text[i] + 1;
            allBits |= text[i];
        }
        boolean exact = end - start <= MAX_EXACT_KEY && allBits < 0x80;
        int slot = (int) HashCommon.mix(hash) & mask;
        int last = slot + WAYS - 1;
        while (true) {
            Entry<V> entry = slots[slot];
            if (entry != null && entry.hash == hash && (exact ? entry.key == null : entry.hasKey(text, start, end))) {
                return entry.value;
            }
            if (entry == null || slot == last) {
                return store(slot, hash, exact, new String(text, start, end - start), compute);
            }
            slot++;
        }
    }

    private V store(int slot, long hash, boolean exact, String key, Function<String, V> compute) {
        V value = compute.apply(key);
        if (key.length() <= MAX_KEY) {
            budget.recordAllocation(BYTES_PER_ENTRY + BYTES_PER_CHAR * key.length() + bytesPerValue);
            slots[slot] = new Entry<>(hash, exact ? null : key.toCharArray(), value);
        }
        return value;
    }

    private static final class Entry<V> {
        final long hash;
        /** Null where the hash spells out the key. */
        final char @Nullable [] key;

        final V value;

        Entry(long hash, char @Nullable [] key, V value) {
            this.hash = hash;
            this.key = key;
            this.value = value;
        }

        boolean hasKey(char[] text, int start, int end) {
            return key != null && Arrays.equals(key, 0, key.length, text, start, end);
        }
    }
}
