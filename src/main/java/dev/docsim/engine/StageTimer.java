package dev.docsim.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Times a run's stages. A stage that runs again adds to its time. */
public final class StageTimer {
    private final long start = System.nanoTime();
    private final Map<String, Long> nanos = new LinkedHashMap<>();

    private volatile String current = "";

    private Consumer<String> onStage = stage -> {};

    public interface Work<T> {
        T run() throws IOException;
    }

    public <T> T time(String stage, Work<T> work) {
        current = stage;
        onStage.accept(stage);
        long before = System.nanoTime();
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            nanos.merge(stage, System.nanoTime() - before, Long::sum);
        }
    }

    void onStage(Consumer<String> listener) {
        onStage = listener;
    }

    /** The stage that began last. Safe to call from any thread. */
    public String current() {
        return current;
    }

    /** Seconds for each finished stage, then the {@code total} so far. */
    public Map<String, Double> seconds() {
        Map<String, Double> seconds = new LinkedHashMap<>();
        nanos.forEach((stage, time) -> seconds.put(stage, toSeconds(time)));
        seconds.put("total", toSeconds(System.nanoTime() - start));
        return seconds;
    }

    private static double toSeconds(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(nanos) / 1000.0;
    }
}
