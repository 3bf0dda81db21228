package dev.docsim.output;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.Run;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Storage;
import dev.docsim.engine.TaskCommit;
import dev.docsim.output.format.Format;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an output takes the place of, and what it leaves behind. */
class ReplacementTest {
    private static final Path INPUT = Fixtures.file("a.csv", "text\nred fox\nred hen\n");

    private final Path scratch = Fixtures.scratch();

    private static Run overwrite(Path output, Object... options) {
        return docsim("neighbors", INPUT, PLAIN, "--output", output, "--overwrite", List.of(options));
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    @Test
    void aPrivateFileStaysPrivateAndALinkStaysALink() throws IOException {
        Path target = Fixtures.file("target.csv", "old");
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(scratch.resolve("link.csv"), target);
        Path dangling = Files.createSymbolicLink(scratch.resolve("dangling.csv"), Path.of("new.csv"));

        overwrite(link).succeeded();
        overwrite(dangling).succeeded();

        assertThat(List.of(link, dangling)).allMatch(Files::isSymbolicLink);
        assertThat(Fixtures.read(target))
                .startsWith("id,neighbor")
                .isEqualTo(Fixtures.read(scratch.resolve("new.csv")));
        assertThat(mode(target)).isEqualTo("rw-------");
    }

    @Test
    void aPrivateResultFolderStaysPrivate() throws IOException {
        overwrite(scratch).succeeded();
        for (String file : Fixtures.files(scratch)) {
            Files.setPosixFilePermissions(scratch.resolve(file), PosixFilePermissions.fromString("rw-------"));
        }
        Files.setPosixFilePermissions(scratch.resolve("neighbors"), PosixFilePermissions.fromString("rwx------"));

        overwrite(scratch, "--format", "csv").succeeded();

        assertThat(Fixtures.files(scratch))
                .hasSize(5)
                .allSatisfy(file -> assertThat(mode(scratch.resolve(file))).isEqualTo("rw-------"));
        assertThat(mode(scratch.resolve("neighbors"))).isEqualTo("rwx------");
    }

    @Test
    void theStopListIsAnInput() {
        Path list = Fixtures.write(scratch.resolve("stop.csv"), "red");

        overwrite(list, "--stop-words", list).refused("would replace the input");
        assertThat(list).hasContent("red");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.xls", "x.XML", "x.csv.gz", "x.txt"})
    void aTypeOfFileThatIsNotWrittenIsRefused(String name) {
        overwrite(scratch.resolve(name)).refused(name, ".csv");
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void theManifestHasOnlyItsDocumentedFields() {
        overwrite(scratch.resolve("related.v2")).succeeded();

        assertThat(Fixtures.manifest(scratch.resolve("related.v2")).fieldNames())
                .toIterable()
                .isNotEmpty()
                .allSatisfy(field ->
                        assertThat(Fixtures.read(Path.of("docs/formats.md"))).contains("`" + field + "`"));
    }

    @Test
    void theStagingFolderOfAKilledRunGoesAndThatOfALiveOneStays() throws IOException {
        Path killed = Fixtures.write(scratch.resolve(StagingFolder.PREFIX + UUID.randomUUID() + "/lock"), "");
        Path old = Fixtures.write(scratch.resolve(StagingFolder.PREFIX + UUID.randomUUID() + "/part"), "");
        Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofDays(2))));
        Path starting = Fixtures.write(scratch.resolve(StagingFolder.PREFIX + UUID.randomUUID() + "/part"), "");
        Storage storage = Run.engine().storage();

        try (StagingFolder live = new StagingFolder(storage, storage.locate(scratch.toString()))) {
            overwrite(scratch.resolve("a.csv")).succeeded();

            assertThat(scratch.resolve(live.folder().getName())).exists();
        }
        assertThat(List.of(killed.getParent(), old.getParent())).noneMatch(Files::exists);
        assertThat(starting).exists();
    }

    @Test
    void anAttemptThatTheCoordinatorRefusesPublishesNoPart() {
        Engine engine = Run.engine();
        // The task asks once more beforehand, which stands in for another attempt that was first.
        JavaRDD<Rows> rows = engine.spark().parallelize(List.of(1), 1).map(unused -> {
            TaskCommit.authorize();
            return sink -> {};
        });
        List<String> steps = new CopyOnWriteArrayList<>();
        // Spark would try again for ever, so the job is cancelled once the attempt cleans up.

        assertThatThrownBy(() -> FragileDisk.with(
                        step -> {
                            steps.add(step);
                            if (step.startsWith("delete")) {
                                engine.spark().cancelAllJobs();
                            }
                        },
                        () -> Assertions.assertDoesNotThrow(() -> PartFiles.write(
                                engine.storage(),
                                rows,
                                engine.storage().locate("fragile://" + scratch),
                                Format.CSV.of(Column.texts("id")),
                                PartFiles.Headers.EACH))))
                .hasMessageContaining("cancelled");
        assertThat(steps).anyMatch(step -> step.startsWith("create")).noneMatch(step -> step.startsWith("rename"));
    }
}
