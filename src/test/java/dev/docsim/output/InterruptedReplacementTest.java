package dev.docsim.output;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.ObjectStoreFileSystem;
import dev.docsim.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A replacement that fails between two of its moves keeps the previous output. */
class InterruptedReplacementTest {
    private static final Path PREVIOUS_INPUT = Fixtures.file("a.csv", "text\nred fox\nred hen\n");
    private static final Path NEW_INPUT = Fixtures.file("b.csv", "text\nold owl\nold elk\nold cat\n");

    private final Path directory = Fixtures.scratch();

    @BeforeEach
    void registerFileSystem() {
        Run.engine()
                .spark()
                .hadoopConfiguration()
                .set(ObjectStoreFileSystem.SETTING, ObjectStoreFileSystem.class.getName());
    }

    private Run overwrite(Path input, String name) {
        return docsim(
                "vectors", input, PLAIN, "--format", "csv", "-o", "objects://" + directory + "/" + name, "--overwrite");
    }

    /** Fails the rename to {@code target}, and if {@code permanently} every later rename too. */
    private Run overwriteWithFailure(String name, String target, boolean permanently) {
        AtomicBoolean hasFailed = new AtomicBoolean();
        return FragileDisk.with(
                step -> {
                    boolean isTarget = step.startsWith("rename ") && step.endsWith(directory + "/" + target);
                    if ((isTarget && !hasFailed.getAndSet(true))
                            || (permanently && hasFailed.get() && step.startsWith("rename "))) {
                        throw new IOException("injected failure");
                    }
                },
                () -> overwrite(NEW_INPUT, name));
    }

    private Map<String, String> readFiles() {
        return Fixtures.files(directory).stream()
                .collect(Collectors.toMap(name -> name, name -> Fixtures.read(directory.resolve(name))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out/documents/part-00000.csv", "out/manifest.json"})
    void aFailedMoveRestoresThePreviousOutput(String target) {
        String name = target.split("/", -1)[0];
        overwrite(PREVIOUS_INPUT, name).succeeded();
        Map<String, String> previousFiles = readFiles();

        assertThat(overwriteWithFailure(name, target, false).status()).isEqualTo(1);

        assertThat(readFiles()).isEqualTo(previousFiles);
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out/vocabulary/part-00000.csv"})
    void withoutARollbackThePreviousFilesRemainUntilARunSucceeds(String target) {
        String name = target.split("/", -1)[0];
        overwrite(PREVIOUS_INPUT, name).succeeded();
        Map<String, String> previousFiles = readFiles();

        Run failed = overwriteWithFailure(name, target, true);

        assertThat(readFiles().values()).containsAll(previousFiles.values());
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("injected failure", "docsim-replaced", directory.toString());

        overwrite(NEW_INPUT, name).succeeded();
        assertThat(readFiles()).containsOnlyKeys(previousFiles.keySet());
        assertThat(directory.resolve(target)).content().contains("elk");
    }

    @Test
    void aFailedFirstResultLeavesNoDirectory() {
        assertThat(overwriteWithFailure("out", "out/manifest.json", false).status())
                .isEqualTo(1);

        assertThat(directory).isEmptyDirectory();
    }
}
