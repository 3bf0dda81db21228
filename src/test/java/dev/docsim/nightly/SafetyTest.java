package dev.docsim.nightly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.Run;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SafetyTest {
    private final Nights nights = new Nights("keep = 1");

    @Test
    void halfOfTheDocumentsGoneIsRefused() {
        nights.run().succeeded();
        Path good = nights.latest();
        IntStream.range(0, 10).forEach(i -> nights.texts.remove("d" + i));
        nights.run().refused("10 of the last run's 20", "allow-missing");
        assertThat(nights.latest()).isEqualTo(good);

        nights.configure("allow-missing = true");
        nights.run().succeeded();
        IntStream.range(10, 14).forEach(i -> nights.texts.remove("d" + i));
        nights.configure("");
        nights.run().succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Subscribe to read on"})
    void aJumpInEmptyOrIdenticalTextsIsRefused(String page) {
        nights.run().succeeded();
        IntStream.range(0, 4).forEach(i -> nights.texts.put("d" + i, page));
        nights.run().refused("from 0% to 20%", "allow-degraded");
        assertThat(nights.runs()).hasSize(1);

        nights.run("--force").succeeded();
        IntStream.range(4, 7).forEach(i -> nights.texts.put("d" + i, page));
        nights.run().succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"score", "evaluate"})
    void pairsAreGuardedAsPairs(String command) {
        Fixtures.write(
                nights.job,
                "command = " + command + "\ninput = a.csv\noutput = out\nformat = csv\npreset = near-copies");
        IntFunction<Run> night = rows -> {
            Fixtures.write(
                    nights.home.resolve("a.csv"),
                    IntStream.range(0, rows)
                            .mapToObj(i -> i % 2 + ",fox" + i / 10 + ",fox" + i % 10 + "\n")
                            .collect(Collectors.joining("", "label,text_a,text_b\n", "")));
            return nights.run();
        };
        night.apply(100).succeeded();

        assertThat(night.apply(90).succeeded().err()).contains("Pairs: 0 added, 0 changed, 10 removed");
        night.apply(45).refused("45 of the last run's 90 pairs");
        nights.run("--dry-run").refused("45 of the last run's 90 pairs");
    }

    @Test
    void latestNeverGoesMissingWhereRenameCannotReplace() {
        nights.run().succeeded();
        nights.edit();
        Map<String, String> settings =
                Map.of("spark.master", "local[2]", "spark.hadoop.fs.strict.impl", StrictDisk.class.getName());

        Run.withSpark(settings, () -> nights.run("--output", "strict://" + nights.output))
                .succeeded();

        nights.assertEqualsARunFromScratch();
    }

    /** Like most remote file systems, it does not rename over a file. */
    public static final class StrictDisk extends RawLocalFileSystem {
        @Override
        public URI getUri() {
            return URI.create("strict:///");
        }

        @Override
        public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to) throws IOException {
            return !exists(to) && super.rename(from, to);
        }

        @Override
        public boolean delete(org.apache.hadoop.fs.Path path, boolean recursive) throws IOException {
            assertThat(path.getName()).isNotEqualTo("LATEST");
            return super.delete(path, recursive);
        }

        @Override
        public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
            FileStatus local = super.getFileStatus(path);
            return new FileStatus(
                    local.getLen(), local.isDirectory(), 1, 0, local.getModificationTime(), local.getPath());
        }
    }

    @Test
    void aSmallSecondInputIsGuardedByItself() {
        nights.configure("against = other.csv");
        Fixtures.write(nights.home.resolve("other.csv"), "text\nfox0\nfox1\n");
        nights.run().succeeded();
        Fixtures.write(nights.home.resolve("other.csv"), "text\nfox0\n");
        nights.run().refused("in the corpus are gone");
        nights.run("--dry-run").refused("in the corpus are gone");
    }

    @Test
    void aConditionOnTheDateIsNeverUnchanged() {
        nights.configure("candidates = \"current_date() > date'2000-01-01'\"");
        nights.run().succeeded();
        nights.run().succeeded();
        assertThat(nights.runs()).hasSize(2);
    }

    @Test
    void cleanUpSparesOtherFilesAndRunsInProgress() throws IOException {
        nights.run().succeeded();
        Path note = Fixtures.write(nights.latest().resolve("neighbors/note.txt"), "mine");
        Path runs = nights.output.resolve("runs");
        Path foreign = Fixtures.write(runs.resolve("2001-01-01T000000.000000Z/neighbors/part-00000.csv"), "mine");
        Path live = Fixtures.write(runs.resolve("2002-01-01T000000.000000Z/.unfinished"), "");
        Path dead = Fixtures.write(runs.resolve("2003-01-01T000000.000000Z/.unfinished"), "");
        Files.setLastModifiedTime(dead, FileTime.from(Instant.now().minus(Duration.ofDays(2))));
        for (int night = 0; night < 3; night++) {
            nights.edit();
            nights.run().succeeded();
        }
        assertThat(List.of(note, foreign, live)).allMatch(Files::exists);
        assertThat(Fixtures.files(note.getParent().getParent())).containsExactly("neighbors/note.txt");
        assertThat(dead.getParent()).doesNotExist();
        assertThat(Fixtures.files(runs))
                .filteredOn(name -> name.endsWith("manifest.json"))
                .hasSize(2);
    }

    @Test
    void aVerboseJobShowsTheStackTraceOfAFailure() {
        nights.configure("verbose = true");
        assertThat(runOnAFullDisk().err())
                .contains("No space left", "at dev.docsim.")
                .doesNotContain("Add --verbose");
    }

    private Run runOnAFullDisk() {
        return FragileDisk.with(
                step -> {
                    if (step.matches("create .*/documents/.*")) {
                        throw new IOException("No space left on device");
                    }
                },
                () -> nights.run("--output", "fragile://" + nights.output));
    }

    @Test
    void aFailedWriteLeavesNothingBehind() {
        nights.run().succeeded();
        nights.edit();
        Run full = runOnAFullDisk();
        assertThat(full.status()).isEqualTo(1);
        assertThat(full.err()).contains("No space left");
        assertThat(nights.runs()).containsExactly(nights.latest().getFileName().toString());
    }

    @Test
    void aSlowRunDoesNotReplaceANewerOne() {
        nights.run().succeeded();
        nights.edit();
        AtomicBoolean overtaken = new AtomicBoolean();
        FragileDisk.with(
                        step -> {
                            if (step.matches("rename .*/LATEST") && !overtaken.getAndSet(true)) {
                                nights.edit();
                                nights.run().succeeded();
                            }
                        },
                        () -> nights.run("--output", "fragile://" + nights.output))
                .succeeded();
        assertThat(overtaken).isTrue();
        nights.assertEqualsARunFromScratch();
    }
}
