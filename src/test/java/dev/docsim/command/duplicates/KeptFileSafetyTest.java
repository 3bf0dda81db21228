package dev.docsim.command.duplicates;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.Run;
import dev.docsim.ml.Docsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** {@code --kept} replaces no input, copies no changed input, and is not replaced by a run that fails. */
class KeptFileSafetyTest {
    private static final String ROWS = "id,text\na,one two three\nb,one two three\nc,four five six\n";

    private final Path directory = Fixtures.scratch();
    private final Path input = Fixtures.write(directory.resolve("input.csv"), ROWS);

    @Test
    void refusesAFileThatAnInputLinksTo() throws IOException {
        Path hardLink = Files.createLink(directory.resolve("hard.csv"), input);
        Path symbolicLinks = Files.createDirectory(directory.resolve("symbolic"));
        Files.createSymbolicLink(symbolicLinks.resolve("part.csv"), input);
        Path hardLinks = Files.createDirectory(directory.resolve("hard"));
        Files.createLink(hardLinks.resolve("part.csv"), input);
        Path other = Fixtures.file("other.csv", ROWS);
        for (List<?> inputs : List.of(
                List.of(hardLink),
                List.of(hardLinks),
                List.of(symbolicLinks, "--follow-links"),
                List.of(symbolicLinks + "/*.csv", "--follow-links"),
                List.of(other, "--against", symbolicLinks, "--follow-links"))) {
            docsim("duplicates", inputs, "--kept", input, "--overwrite").refused("--kept", "would replace the input");
        }
        docsim("vectors", symbolicLinks, "--follow-links", "-o", input, "--overwrite")
                .refused("would replace");
        assertThat(input).hasContent(ROWS);
    }

    @Test
    void refusesAParquetInputThatChangesBeforeTheCopy() throws IOException {
        Path parquet = directory.resolve("input.parquet");
        Path reordered = directory.resolve("reordered.parquet");
        docsim("duplicates", Fixtures.file("a.csv", "id,text\na,x1\nb,x2\n"), "--kept", parquet)
                .succeeded();
        docsim("duplicates", Fixtures.file("a.csv", "id,text\nb,x2\na,x1\n"), "--kept", reordered)
                .succeeded();
        assertThat(parquet).hasSize(Files.size(reordered));
        Path kept = directory.resolve("kept.parquet");
        AtomicBoolean replaced = new AtomicBoolean();
        FragileDisk.Fault replaceInput = step -> {
            if (step.startsWith("create") && !replaced.getAndSet(true)) {
                Files.write(parquet, Files.readAllBytes(reordered));
            }
        };
        FragileDisk.with(replaceInput, () -> docsim("duplicates", parquet, "--kept", "fragile://" + kept))
                .refused(parquet + " has changed during the run");
        assertThat(Fixtures.files(directory)).containsExactly("input.csv", "input.parquet", "reordered.parquet");
    }

    @Test
    void aFailedRunLeavesThePreviousFile() {
        Path kept = Fixtures.write(directory.resolve("kept.csv"), "previous");
        String output = "fragile://" + Fixtures.scratch().resolve("result");
        Path job = Fixtures.file(
                "job.conf",
                "command = duplicates\ninput = \"%s\"\noutput = \"%s\"\nkept = \"%s\""
                        .formatted(input, output + "s", kept));
        FragileDisk.Fault failManifest = step -> {
            if (step.contains("manifest.json")) {
                throw new IOException("Injected failure");
            }
        };
        for (List<?> arguments : List.of(
                List.of("duplicates", input, "--kept", kept, "--overwrite", "--output", output), List.of("run", job))) {
            Run run = FragileDisk.with(failManifest, () -> docsim(arguments));
            assertThat(run.err()).contains("Injected failure");
            assertThat(kept).hasContent("previous");
        }
        Map<String, ?> options = Map.of("input", input, "kept", kept, "overwrite", true, "output", output);
        assertThatThrownBy(() -> FragileDisk.with(failManifest, () -> Docsim.run("duplicates", options)))
                .hasStackTraceContaining("Injected failure");
        assertThat(kept).hasContent("previous");
        assertThat(Fixtures.files(directory)).containsExactly("input.csv", "kept.csv");
    }
}
