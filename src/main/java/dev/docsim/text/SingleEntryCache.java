package dev.docsim.text;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers the value of the latest key: the tasks of a job share caches, and a job with other options frees them. */
public final class SingleEntryCache<K, V> {
    private @Nullable K key;
    private @Nullable V value;

    public synchronized V get(K wanted, Supplier<V> make) {
        if (value == null || !wanted.equals(key)) {
            value = make.get();
            key = wanted;
        }
        return value;
    }
}
