package dev.docsim.input.file;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files an input stands for. */
class ListingTest {
    private final Path folder = Fixtures.scratch();

    private static List<String> ids(Object... arguments) {
        return docsim("vectors", List.of(arguments), PLAIN).column("id").stream()
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "**/*.txt | a.txt x/b.txt x/y/c.txt x/y/z/d.txt",
                "**.txt | a.txt x/b.txt x/y/c.txt x/y/z/d.txt",
                "*/**/z/* | x/y/z/d.txt",
                "*/*.txt | x/b.txt",
                "{a.txt,x/y/c.*} | a.txt x/y/c.txt",
                "?/y | x/y/c.txt x/y/e.md x/y/z/d.txt"
            })
    void twoStarsAreAnyDepthOnEveryFileSystem(String pattern, String expected) {
        List.of("a.txt", "x/b.txt", "x/y/c.txt", "x/y/z/d.txt", "x/y/e.md")
                .forEach(name -> Fixtures.write(folder.resolve(name), "fox"));

        assertThat(ids(folder + "/" + pattern)).containsExactly(expected.split(" "));
        assertThat(ids("fragile://" + folder + "/" + pattern)).containsExactly(expected.split(" "));
    }

    @Test
    void anOutputThatTwoStarsWouldReadIsRefused() {
        Fixtures.write(folder.resolve("a.csv"), "text\nfox\n");

        docsim("vectors", folder + "/**/*.csv", "--output", folder.resolve("x/y/b.csv"))
                .refused("matches the input");
    }

    @Test
    void linksAreIgnoredUnlessAskedFor() throws IOException {
        Path secret = Fixtures.file("secret.txt", "fox swordfish");
        Fixtures.write(folder.resolve("a.txt"), "fox");
        Files.createSymbolicLink(folder.resolve("copy.txt"), Path.of("a.txt"));
        Files.createSymbolicLink(folder.resolve("out.txt"), secret);
        Files.createSymbolicLink(folder.resolve("sub"), secret.getParent());
        Path result = Fixtures.scratch().resolve("result");

        Run run = docsim("neighbors", folder, "--output", result, "--format", "csv")
                .succeeded();

        assertThat(run.err()).contains("3 links", "--follow-links");
        assertThat(Fixtures.table(result.resolve("documents")))
                .extracting(row -> row.get(1) + " " + row.get(3))
                .containsExactly(
                        "ok ",
                        "ignored a link to a.txt",
                        "ignored a link to " + secret,
                        "ignored a link to " + secret.getParent());
        assertThat(Fixtures.read(result.resolve("report.html"))).doesNotContain("swordfish");
        assertThat(ids(folder + "/**/*.txt")).containsExactly("a.txt");
        assertThat(ids(folder, "--follow-links")).containsExactly("a.txt", "copy.txt", "out.txt", "sub/secret.txt");
        assertThat(ids(folder.resolve("sub"))).containsExactly("secret.txt");
    }

    @Test
    void aLinkAmongATablesPartsIsIgnoredAndTakesNoRowNumber() throws IOException {
        Files.createSymbolicLink(folder.resolve("0.csv"), Fixtures.file("other.csv", "text\nhen\n"));
        docsim("vectors", folder).refused("--follow-links");

        Fixtures.write(folder.resolve("1.csv"), "text\nfox\n");
        assertThat(docsim("vectors", folder).rows())
                .extracting(row -> row.get(0) + row.get(2))
                .containsExactly("1fox");
        assertThat(ids(folder, "--follow-links")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/00000000000000000000.json, Delta",
        "metadata/v1.metadata.json, Iceberg",
        ".hoodie/hoodie.properties, Hudi"
    })
    void aTableWithALogIsRefusedWholeOrInPart(String log, String kind) {
        docsim("vectors", Fixtures.SAMPLE, PLAIN, "--output", folder.resolve("data/day=1/part-0.parquet"))
                .succeeded();
        Fixtures.write(folder.resolve(log), "{}");

        for (String part : List.of("", "/data", "/data/day=1", "/data/*/*.parquet")) {
            docsim("vectors", folder + part, "--skip-unreadable").refused(kind);
        }
    }
}
