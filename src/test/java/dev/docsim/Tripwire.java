package dev.docsim;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Stops the first JVM that reaches a chosen point and writes its process id to a file, so that a test can kill it
 * there.
 */
public final class Tripwire implements SparkPlugin {
    public static final String FILE = "tripwire.file";
    public static final String STAGE = "tripwire.stage";

    /** How many of the stage's tasks a JVM runs first. */
    public static final String AFTER = "tripwire.after";

    /** If true, the JVM continues once its shutdown hooks have had time to run. */
    public static final String RESUME_ON_SHUTDOWN = "tripwire.resume";

    static void trip() {
        try {
            Files.writeString(
                    Path.of(System.getProperty(FILE)),
                    ProcessHandle.current().pid() + "\n",
                    StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException anotherWasFirst) {
            return;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        while (!(Boolean.getBoolean(RESUME_ON_SHUTDOWN)
                && ShutdownHookManager.get().isShutdownInProgress())) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
        LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
    }

    @Override
    public DriverPlugin driverPlugin() {
        return null;
    }

    @Override
    public ExecutorPlugin executorPlugin() {
        AtomicInteger tasks = new AtomicInteger();
        return new ExecutorPlugin() {
            @Override
            public void onTaskStart() {
                String stage = TaskContext.get().getLocalProperty("spark.job.description");
                if (System.getProperty(STAGE, "").equals(stage)
                        && tasks.getAndIncrement() >= Integer.getInteger(AFTER, 0)) {
                    trip();
                }
            }
        };
    }
}
