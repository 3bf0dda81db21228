package dev.docsim.engine;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;

/** Delays the JVM's shutdown on SIGTERM or SIGINT until a replacement of several steps is complete. */
public final class Shutdown {
    /** Hooks run by descending priority. Spark's has 40, and those of the staging directories less. */
    private static final int HOOK_PRIORITY = 100;

    private static final int TIMEOUT_MINUTES = 10;

    private Shutdown() {}

    /** The steps that a signal must not separate. */
    public interface CriticalSection {
        void run() throws IOException;
    }

    /**
     * Runs {@code section} to its end before any shutdown hook stops Spark or deletes a staging directory.
     *
     * @throws IllegalStateException before {@code section} starts, if the shutdown has already begun
     */
    public static void deferDuring(CriticalSection section) throws IOException {
        CountDownLatch finished = new CountDownLatch(1);
        Runnable hook = () -> {
            try {
                finished.await();
            } catch (InterruptedException timedOut) {
                Thread.currentThread().interrupt();
            }
        };
        ShutdownHookManager.get().addShutdownHook(hook, HOOK_PRIORITY, TIMEOUT_MINUTES, TimeUnit.MINUTES);
        try {
            section.run();
        } finally {
            finished.countDown();
            removeHook(hook);
        }
    }

    /** Unregisters a Hadoop shutdown hook, which is possible only before the shutdown begins. */
    public static void removeHook(Runnable hook) {
        if (!ShutdownHookManager.get().isShutdownInProgress()) {
            ShutdownHookManager.get().removeShutdownHook(hook);
        }
    }
}
