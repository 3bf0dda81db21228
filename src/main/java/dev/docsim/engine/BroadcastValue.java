package dev.docsim.engine;

import java.io.Serializable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** A value broadcast to every executor. */
public final class BroadcastValue<T> implements Serializable {
    private final Broadcast<JavaSerialized<T>> broadcast;

    public BroadcastValue(JavaSparkContext spark, T value) {
        broadcast = spark.broadcast(new JavaSerialized<>(value));
    }

    /** Frees the executors' copies. A task that still needs the value fetches it again. */
    public void release() {
        broadcast.unpersist(false);
    }

    /** Frees the driver's copy too. No task may need the value again. */
    public void destroy() {
        broadcast.destroy();
    }

    public T get() {
        return broadcast.value().content();
    }
}
