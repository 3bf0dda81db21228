package dev.docsim.nightly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.FragileDisk;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Ends a night at each of its file operations in turn, which takes minutes. */
class CrashIT {
    private final Nights nights = new Nights("keep = 1");

    @Test
    void latestIsWholeWhereverARunDies() {
        nights.run().succeeded();
        nights.edit();
        nights.run().succeeded();
        for (int steps = 0; ; steps++) {
            AtomicInteger left = new AtomicInteger(steps);
            nights.edit();
            FragileDisk.with(
                    step -> {
                        if (left.getAndDecrement() <= 0) {
                            throw new IOException("dead");
                        }
                    },
                    () -> nights.run("--output", "fragile://" + nights.output));
            nights.latest();
            nights.run().succeeded();
            nights.assertEqualsARunFromScratch();
            if (left.get() >= 0) {
                assertThat(steps).isGreaterThan(20);
                return;
            }
        }
    }
}
