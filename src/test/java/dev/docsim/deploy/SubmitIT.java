package dev.docsim.deploy;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.input.document.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cluster jar under each supported Spark, whose own libraries come first on the class path. */
class SubmitIT {
    @Test
    void theJarIsSmallAndHoldsNoSpark() throws IOException {
        assertThat(Files.size(Program.JAR)).isLessThan(170_000_000);
        try (ZipFile jar = new ZipFile(Program.JAR.toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .noneMatch(name -> name.matches("(org/apache/(spark|hadoop)|scala)/.*"));
        }
    }

    @Test
    void aMistypedMasterIsTheUsersFault() {
        Run run = Program.submit("4.1", List.of(), "vectors", "x", "--master", "lokal")
                .finish();
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("--master has no value 'lokal'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.0", "4.1"})
    void documentsAndTablesGiveTheSameRows(String version) throws IOException {
        Path folder = Fixtures.scratch();
        Fixtures.write(folder.resolve("a.pdf"), Documents.pdf("The ferry leaves the quay"));
        Fixtures.write(folder.resolve("b.docx"), Documents.word("A ferry returns to the quay"));
        Path table = Fixtures.file("c.csv", "id;text\nc;ferries at dawn\nd;the quay at dusk\n");
        List<Object> command = List.of("neighbors", folder, "--against", table, "--block-size", 1);
        Path file = Fixtures.scratch().resolve("result.parquet");

        Run run = Program.submit(version, List.of(), command, "--output", file)
                .finish()
                .succeeded();
        assertThat(run.err()).doesNotContain(" INFO ");
        Path local = file.resolveSibling("local.parquet");
        docsim(command, "--output", local).succeeded();
        assertThat(rows(file)).hasSize(4).isEqualTo(rows(local));
    }

    /** As a table of pairs, which comes back with all its columns. */
    private static List<List<String>> rows(Path parquet) {
        return docsim("score", parquet, "--text-column", "id,neighbor", "--preset", "documents")
                .rows();
    }
}
