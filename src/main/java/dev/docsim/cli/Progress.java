package dev.docsim.cli;

import dev.docsim.engine.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import me.tongfei.progressbar.ProgressState;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.jspecify.annotations.Nullable;

/** Shows a long step's tasks and its time left: as a bar on a terminal, and otherwise as a plain line now and then. */
final class Progress extends SparkListener implements AutoCloseable {
    private static final int WIDTH = 79;

    private final Engine engine;
    private final Console console;
    private final Duration delay;
    private int stage = -1;
    private String name = "";
    private int tasks;
    private int done;
    private Instant start = Instant.EPOCH;
    private @Nullable ProgressBar bar;

    /** Nothing is shown for a step that ends within {@code delay}, which is also the time between plain lines. */
    Progress(Engine engine, Console console, Duration delay) {
        this.engine = engine;
        this.console = console;
        this.delay = delay;
    }

    static Progress watch(Engine engine, Console console) {
        Progress progress = new Progress(engine, console, Duration.ofSeconds(console.errTerminal() ? 1 : 15));
        engine.spark().sc().addSparkListener(progress);
        return progress;
    }

    @Override
    public synchronized void onStageSubmitted(SparkListenerStageSubmitted submitted) {
        hide();
        stage = submitted.stageInfo().stageId();
        name = engine.stages().current();
        tasks = submitted.stageInfo().numTasks();
        done = 0;
        start = Instant.now();
    }

    @Override
    public synchronized void onTaskEnd(SparkListenerTaskEnd end) {
        if (end.stageId() != stage || !end.taskInfo().successful()) {
            return;
        }
        done = Math.min(tasks, done + 1);
        Duration elapsed = Duration.between(start, Instant.now());
        if (bar == null && done < tasks && elapsed.compareTo(delay) >= 0) {
            bar = new ProgressBarBuilder()
                    .setTaskName(name)
                    .setInitialMax(tasks)
                    .startsFrom(done, elapsed)
                    .setEtaFunction(Progress::timeLeft)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis((int) Math.max(1, delay.toMillis()))
                    .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
                    .build();
        }
        if (bar != null) {
            bar.stepTo(done);
        }
    }

    @Override
    public synchronized void onStageCompleted(SparkListenerStageCompleted completed) {
        if (completed.stageInfo().stageId() == stage) {
            hide();
        }
    }

    private static Optional<Duration> timeLeft(ProgressState state) {
        long done = state.getCurrent();
        return done == 0
                ? Optional.empty()
                : Optional.of(state.getTotalElapsed().dividedBy(done).multipliedBy(state.getMax() - done));
    }

    /** Prints a message on a clean line. */
    synchronized void say(String message) {
        hide();
        stage = -1;
        if (!message.isEmpty()) {
            console.say(message);
        }
    }

    private void show(String line) {
        if (line.contains("100%")) {
            return;
        }
        String withoutBar = line.replaceFirst("\\[[=> ]*] *", "").strip();
        console.err().print(console.errTerminal() ? "\r" + line : withoutBar + "\n");
        console.err().flush();
    }

    private void hide() {
        if (bar != null) {
            bar.close();
            bar = null;
            console.err().print(console.errTerminal() ? "\r" + " ".repeat(WIDTH) + "\r" : "");
        }
    }

    @Override
    public void close() {
        engine.spark().sc().removeSparkListener(this);
        synchronized (this) {
            hide();
        }
    }
}
