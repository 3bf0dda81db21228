package dev.docsim.text;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the memory of a group of caches, by emptying them all when they have taken in too much.
 *
 * <p>Evicting single entries would not do, because an entry of one cache keeps entries of the others alive.
 */
public final class CacheBudget {
    private static final long MAX_BYTES = 256L << 20;
    private static final int HEAP_DIVISOR = 8;

    private final List<SpanCache<?>> caches = new CopyOnWriteArrayList<>();
    private final AtomicLong spent = new AtomicLong();
    private final long limit;

    public CacheBudget() {
        this(Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / HEAP_DIVISOR));
    }

    CacheBudget(long limit) {
        this.limit = limit;
    }

    /** A cache with a power of two of slots, whose values take about the given number of bytes each. */
    public <V> SpanCache<V> newCache(int capacity, int bytesPerValue) {
        SpanCache<V> cache = new SpanCache<>(capacity, bytesPerValue, this);
        caches.add(cache);
        return cache;
    }

    void recordAllocation(int bytes) {
        if (spent.addAndGet(bytes) > limit) {
            spent.set(0);
            caches.forEach(SpanCache::clear);
        }
    }
}
