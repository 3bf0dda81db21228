package dev.docsim.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.Run;
import dev.docsim.Tripwire;
import dev.docsim.cli.Main;
import dev.docsim.nightly.Nights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real deaths and a real full disk: LATEST names a whole result throughout, and the next run needs no help. */
class KilledDriverIT {
    private final Nights nights = new Nights("keep = 1");
    private final Path tripwire = nights.home.resolve("pid");

    @BeforeEach
    void twoGoodNights() {
        for (int night = 0; night < 2; night++) {
            nights.run().succeeded();
            nights.edit();
        }
    }

    private Program start(Object output, String... properties) {
        return start(List.of("run", nights.job), output, properties);
    }

    private Program start(List<?> command, Object output, String... properties) {
        return new Program(
                Map.of(),
                Program.createJavaCommand(List.of("-D" + Tripwire.FILE + "=" + tripwire, List.of(properties))),
                Main.class.getName(),
                command,
                "--output",
                output,
                "--conf",
                FragileDisk.SETTING + "=" + FragileDisk.class.getName(),
                "--conf",
                "spark.plugins=" + Tripwire.class.getName());
    }

    private void killThenRecover(String property) {
        try (Program driver = start("fragile://" + nights.output, property)) {
            driver.killAtTripwire(tripwire);
        }
        nights.latest();
        nights.run().succeeded();
        nights.assertEqualsARunFromScratch();
    }

    @ParameterizedTest
    @ValueSource(strings = {"read", "analyze", "compare", "count", "weigh", "join", "publish"})
    void killedInAStage(String stage) {
        killThenRecover("-D" + Tripwire.STAGE + "=" + stage);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rename .*/neighbors/part.*",
                "rename .*/manifest.json",
                "delete .*/.unfinished",
                "rename .*/LATEST",
                "delete .*/state/part.*"
            })
    void killedBetweenPublishingSteps(String step) {
        killThenRecover("-D" + FragileDisk.STOP_AT + "=" + step);
    }

    @Test
    void anInterruptSaysSo() {
        try (Program driver = start(nights.output, "-D" + Tripwire.STAGE + "=join")) {
            driver.await("the tripwire", () -> Files.exists(tripwire));
            ProcessHandle.of(driver.pid()).orElseThrow().destroy();

            Run run = driver.finish();
            assertThat(run.status()).isEqualTo(143);
            assertThat(run.err()).contains("Interrupted").doesNotContain("Exception");
        }
    }

    @Test
    void aStagingFolderGoesOnceItsRunIsDead() {
        Path folder = Fixtures.scratch();
        List<Object> command = List.of("vectors", nights.input, Fixtures.PLAIN, "--overwrite");
        try (Program driver = start(command, folder.resolve("a.csv"), "-D" + Tripwire.STAGE + "=publish")) {
            driver.await("the tripwire", () -> Files.exists(tripwire));
            Run.docsim(command, "--output", folder.resolve("a.csv")).succeeded();
            assertThat(folder.toFile().list()).hasSize(2);
            driver.killAtTripwire(tripwire);
        }

        Run.docsim(command, "--output", folder.resolve("a.csv")).succeeded();
        assertThat(folder.toFile().list()).containsExactly("a.csv");
    }

    @Test
    void twoRunsAtOnce() {
        try (Program first = start(nights.output);
                Program second = start(nights.output)) {
            first.await(
                    "the end",
                    () -> nights.latest() != null
                            && ProcessHandle.of(first.pid()).isEmpty());
            first.finish().succeeded();
            second.finish().succeeded();
        }
        nights.assertEqualsARunFromScratch();
    }

    @Test
    void localModeListensOnLoopbackOnlyAndServesNoPage() throws IOException {
        try (Program driver = start(nights.output, "-D" + Tripwire.STAGE + "=join")) {
            driver.await("the tripwire", () -> Files.exists(tripwire));
            List<String> addresses = new Program(Map.of(), "ss", "-Hltnp")
                    .finish()
                    .succeeded()
                    .out()
                    .lines()
                    .filter(line -> line.contains("pid=" + driver.pid() + ","))
                    .map(line -> line.split(" +")[3])
                    .toList();
            // Spark's own messages and its blocks.
            assertThat(addresses).hasSize(2).allMatch(address -> address.contains("127.0.0.1"));
        }
    }

    @Test
    void aFullDisk() throws IOException {
        Path disk = Files.createDirectory(nights.home.resolve("disk"));
        assumeTrue(
                new Program(Map.of(), "mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk)
                                .finish()
                                .status()
                        == 0,
                "mounting needs root");
        try {
            nights.run("--output", disk).succeeded();
            Path good = Nights.latest(disk);
            Path filler = Fixtures.write(
                    disk.resolve("filler"), new byte[(int) disk.toFile().getUsableSpace() - 16_384]);
            nights.edit();
            Run full = start(disk).finish();
            assertThat(full.status()).as(full.err()).isEqualTo(1);
            assertThat(full.err()).contains("No space left");
            assertThat(Nights.latest(disk)).isEqualTo(good);

            Files.delete(filler);
            nights.run("--output", disk).succeeded();
            assertThat(Nights.latest(disk)).isNotEqualTo(good);
        } finally {
            new Program(Map.of(), "umount", "--lazy", disk).finish();
        }
    }
}
