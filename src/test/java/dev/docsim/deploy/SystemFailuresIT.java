package dev.docsim.deploy;

import static dev.docsim.Fixtures.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.ObjectStoreFileSystem;
import dev.docsim.Run;
import dev.docsim.Tripwire;
import dev.docsim.cli.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real signals, full disks and closed pipes, with the C library's messages in German. */
class SystemFailuresIT {
    private static final Path INPUT = Fixtures.corpus(Fixtures.randomTexts(24, 3000));

    private final Path scratch = Fixtures.scratch();

    /** Runs the bash {@code script}, in which {@code "$@"} is docsim's {@code vectors} with these arguments. */
    private static Program start(String script, List<String> jvmOptions, Object... arguments) {
        return new Program(
                Map.of("LOCPATH", Program.tool("locales").toString(), "LC_ALL", "de_DE.UTF-8", "LANGUAGE", "de"),
                List.of("bash", "-o", "pipefail", "-c", script, "bash"),
                Program.createJavaCommand(jvmOptions),
                List.of(Main.class.getName(), "vectors", INPUT, PLAIN),
                List.of(arguments));
    }

    private static void assertReportsFullDisk(Run run, String location) {
        assertThat(run.status()).as(run.err()).isEqualTo(1);
        assertThat(run.err())
                .contains("docsim: No space left on the disk of " + location + ". Free some space")
                .doesNotContain("Exception");
    }

    @Test
    void aClosedPipeIsNoFailure() {
        Run run = start("ls /nonexistent; \"$@\" | head -n 1", List.of()).finish();

        assertThat(run.err()).contains("Datei oder Verzeichnis nicht gefunden");
        assertThat(run.succeeded().out()).startsWith("id,");
    }

    @Test
    void aFullStandardOutputIsNamed() {
        assertReportsFullDisk(start("\"$@\" > /dev/full", List.of()).finish(), "standard output");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size=16k    | -Dunused              | --output | DISK/result          | DISK/result
            nr_inodes=1 | -Dunused              | --output | DISK/a.csv           | DISK/a.csv
            size=16k    | -Dunused              | --conf   | spark.local.dir=DISK | Spark's local directory DISK
            nr_inodes=1 | -Dunused              | --conf   | spark.local.dir=DISK | Spark's local directory DISK
            size=16k    | -Djava.io.tmpdir=DISK | --output | a.parquet            | the temporary directory DISK
            """)
    void aFullDiskIsNamed(String mountOption, String jvmOption, String option, String value, String location) {
        String disk = scratch.toString();
        new Program(Map.of(), "mount", "-t", "tmpfs", "-o", mountOption, "tmpfs", disk)
                .finish()
                .succeeded();
        try {
            Run run = start("\"$@\"", List.of(jvmOption.replace("DISK", disk)), option, value.replace("DISK", disk))
                    .finish();

            assertReportsFullDisk(run, location.replace("DISK", disk));
            assertThat(Fixtures.files(scratch)).isEmpty();
        } finally {
            new Program(Map.of(), "umount", "--lazy", disk).finish();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out/documents/part-00000.csv"})
    void sigtermWaitsForTheLastMove(String target) {
        String name = target.split("/", -1)[0];
        Run.docsim("vectors", Fixtures.SAMPLE, PLAIN, "--format", "csv", "--output", scratch.resolve(name))
                .succeeded();
        List<String> fileNames = Fixtures.files(scratch);
        Path pidFile = Fixtures.scratch().resolve("pid");

        try (Program driver = start(
                "exec \"$@\"",
                List.of(
                        "-D" + Tripwire.FILE + "=" + pidFile,
                        "-D" + Tripwire.RESUME_ON_SHUTDOWN + "=true",
                        "-D" + FragileDisk.STOP_AT + "=rename .*" + scratch.resolve(target)),
                List.of("--format", "csv", "--output", "objects://" + scratch.resolve(name), "--overwrite"),
                "--conf",
                "spark.hadoop." + ObjectStoreFileSystem.SETTING + "=" + ObjectStoreFileSystem.class.getName())) {
            driver.await("the move", () -> Files.exists(pidFile));
            ProcessHandle.of(driver.pid()).orElseThrow().destroy();
            driver.finish();
        }

        assertThat(Fixtures.files(scratch)).containsAll(fileNames).noneMatch(file -> file.contains(".docsim-"));
        Path table = scratch.resolve(name.equals("out") ? "out/vectors" : "");
        assertThat(Fixtures.table(table))
                .isEqualTo(Run.docsim("vectors", INPUT, PLAIN).rows());
    }
}
