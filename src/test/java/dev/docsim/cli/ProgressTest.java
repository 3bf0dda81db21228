package dev.docsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Run;
import dev.docsim.engine.Engine;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final CountDownLatch SHOWN = new CountDownLatch(1);

    @Test
    void aLongStepPrintsPlainLinesWithoutATerminal() {
        ByteArrayOutputStream err = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                if (toString(UTF_8).contains("1/2")) {
                    SHOWN.countDown();
                }
            }
        };
        Engine engine = Run.engine();
        Console console = new Console(OutputStream.nullOutputStream(), new PrintStream(err, true, UTF_8), false, false);
        try (Progress progress = new Progress(engine, console, Duration.ZERO)) {
            engine.spark().sc().addSparkListener(progress);
            // The second task lasts until the first has been shown.
            engine.stages()
                    .time(
                            "join",
                            () -> engine.spark()
                                    .parallelize(List.of(0, 1), 2)
                                    .map(task -> task == 0 || SHOWN.await(20, TimeUnit.SECONDS))
                                    .count());
        }
        assertThat(err.toString(UTF_8))
                .containsPattern("(?m)^join +50% 1/2 \\(0:\\d\\d:\\d\\d / 0:\\d\\d:\\d\\d\\)$")
                .doesNotContain("\r");
    }
}
