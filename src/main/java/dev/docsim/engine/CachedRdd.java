package dev.docsim.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** An RDD that is computed once, and kept in memory or on the executors' disks. */
public final class CachedRdd<T> {
    /**
     * What this thread has cached within {@link #releasingAfter}. The context may be shared with a caller's own work.
     */
    private static final ThreadLocal<@Nullable List<CachedRdd<?>>> SCOPE = new ThreadLocal<>();

    private final JavaRDD<JavaSerialized<T>> stored;
    private final JavaRDD<T> contents;

    public CachedRdd(JavaRDD<T> rdd) {
        stored = rdd.map(JavaSerialized::new).persist(StorageLevel.MEMORY_AND_DISK());
        contents = stored.map(JavaSerialized::content);
        List<CachedRdd<?>> scope = SCOPE.get();
        if (scope != null) {
            scope.add(this);
        }
    }

    /** Runs some work, and then frees whatever it has cached and not {@linkplain #keep kept}. */
    public static <R> R releasingAfter(Supplier<R> work) {
        List<CachedRdd<?>> outer = SCOPE.get();
        List<CachedRdd<?>> own = new ArrayList<>();
        SCOPE.set(own);
        try {
            return work.get();
        } finally {
            SCOPE.set(outer);
            own.forEach(CachedRdd::release);
        }
    }

    /** Lets it outlive the current {@link #releasingAfter}. */
    public CachedRdd<T> keep() {
        List<CachedRdd<?>> scope = SCOPE.get();
        if (scope != null) {
            scope.remove(this);
        }
        return this;
    }

    /** Computes the RDD at once, so that no two tasks race to compute the same partition on different executors. */
    public static <T> CachedRdd<T> now(JavaRDD<T> rdd) {
        CachedRdd<T> cached = new CachedRdd<>(rdd);
        cached.contents.count();
        return cached;
    }

    public JavaRDD<T> rdd() {
        return contents;
    }

    /** Frees the storage. The RDD still works, by computing its contents again. */
    public void release() {
        stored.unpersist(false);
    }
}
