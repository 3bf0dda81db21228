package dev.docsim.command.duplicates;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.nightly.Nights;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class CleanedCorpusTest {
    private static final String JSON_LINES = """
            {"id": "z", "text": "one two three", "n": 1.50, "meta": {"tags": ["a", "b"]}, "day": "2026-01-01"}
            {"id": "b", "text": "=1+1 \\"quoted\\"", "n": null}
            {"id": "y", "text": "One two three!", "n": 2, "extra": true}
            """;

    private final Path folder = Fixtures.scratch();

    private Path clean(Path input, String name, Object... options) {
        docsim("duplicates", input, "--kept", folder.resolve(name), List.of(options))
                .succeeded();
        return folder.resolve(name);
    }

    @Test
    void jsonLinesStayAsTheyAreWritten() throws IOException {
        Path input = Fixtures.file("a.jsonl", JSON_LINES);
        List<String> lines = JSON_LINES.lines().toList();
        assertThat(clean(input, "a.jsonl")).hasContent(lines.get(1) + "\n" + lines.get(2));
        try (InputStream in = new GZIPInputStream(Files.newInputStream(clean(input, "a.json.gz", "--prefer", "n")))) {
            assertThat(in).hasContent("[\n" + lines.get(0) + ",\n" + lines.get(1) + "\n]");
        }
        assertThat(Run.parse(Fixtures.read(clean(input, "a.csv", "--prefer", "n"))))
                .containsExactly(
                        List.of("id", "text", "n", "meta", "day", "extra"),
                        List.of("z", "one two three", "1.50", "{\"tags\":[\"a\",\"b\"]}", "2026-01-01", ""),
                        List.of("b", "=1+1 \"quoted\"", "", "", "", ""));
    }

    @Test
    void theRowsOfSeveralFilesKeepTheirOrderAndTheirCells() {
        Path parts = Fixtures.scratch();
        // Over a megabyte, so that each file is a partition.
        String padding = "x".repeat(1 << 20);
        Fixtures.write(
                parts.resolve("1.tsv"), "zip\ttext\n007\tsays \"hi\"\n008\tone two three\n" + padding + "\tlong\n");
        Fixtures.write(parts.resolve("2.tsv"), "zip\ttext\n009\tone two three\nbroken\n001\t@last one\n");
        assertThat(Fixtures.read(clean(parts, "a.tsv", "--skip-unreadable")).replace(padding, "x"))
                .isEqualTo("zip\ttext\n007\t\"says \"\"hi\"\"\"\n008\tone two three\nx\tlong\n001\t@last one\n");
        assertThat(Fixtures.read(clean(parts, "a.jsonl", "--skip-unreadable")))
                .startsWith("{\"zip\":\"007\",\"text\":\"says \\\"hi\\\"\"}\n");
    }

    @Test
    void parquetKeepsItsTypesItsNestedFieldsAndItsFolderColumns() {
        Run.engine();
        SparkSession spark = SparkSession.builder().getOrCreate();
        Path input = folder.resolve("input");
        Dataset<Row> all = spark.sql("""
                SELECT id, concat('text number ', id % 3) AS text, cast(id AS decimal(5, 2)) AS price,
                    array(id, 1) AS list,
                    named_struct('day', date '2026-01-01') AS meta, X'FF00' AS bytes, concat('p', id div 2) AS part
                FROM range(5)""");
        all.coalesce(1).write().partitionBy("part").parquet(input.toString());
        Dataset<Row> cleaned = spark.read().parquet(clean(input, "a.parquet").toString());
        assertThat(cleaned.schema().simpleString()).isEqualTo(all.schema().simpleString());
        assertThat(cleaned.toJSON().collectAsList())
                .isEqualTo(all.limit(3).toJSON().collectAsList());
        assertThat(Fixtures.read(clean(input, "a.jsonl")).lines().toList().get(2))
                .startsWith("{\"id\":2,\"text\":\"text number "
                        + "2\",\"price\":2.00,\"list\":[2,1],\"meta\":{\"day\":\"2026-01-01\"},")
                .endsWith(",\"part\":\"p1\"}");
    }

    @Test
    void aFolderGivesThePathsOfItsDocuments() {
        Path input = Fixtures.scratch();
        Map.of("a.txt", "one two three", "b/c.txt", "one two three", "d.txt", "other", ".hidden", "x")
                .forEach((name, text) -> Fixtures.write(input.resolve(name), text));
        assertThat(clean(input, "a.txt", "--prefer", "id desc"))
                .hasContent(input.resolve("b/c.txt") + "\n" + input.resolve("d.txt"));
        assertThat(Fixtures.files(input)).hasSize(4);
    }

    @Test
    void nothingIsReplacedUnasked() {
        Path input = Fixtures.file("a.jsonl", JSON_LINES);
        Path taken = Fixtures.write(folder.resolve("taken.csv"), "mine");
        docsim("duplicates", input, "--kept", input, "--overwrite").refused("--kept", "would replace the input");
        docsim("duplicates", input, "--kept", taken).refused("exists", "--overwrite");
        docsim("duplicates", input, "--kept", taken, "--overwrite", "-o", taken).refused("is --output");
        docsim("duplicates", input, "--kept", folder.resolve("a.docx")).refused("names no format");
        docsim("duplicates", input, "--kept", folder.resolve("a.txt")).refused("cannot hold a table");
        assertThat(input).hasContent(JSON_LINES);
        assertThat(taken).hasContent("mine");
    }

    @Test
    void aJobReplacesItEveryNight() {
        Nights nights = new Nights("");
        Fixtures.write(nights.job, "command = duplicates\ninput = corpus.jsonl\noutput = out\nkept = clean.jsonl");
        nights.run().succeeded();
        nights.texts.putAll(Map.of("new", "some new text", "newer", "some new text"));
        nights.run().succeeded();
        nights.texts.remove("newer");
        assertThat(nights.home.resolve("clean.jsonl")).hasContent(Fixtures.jsonLines(nights.texts));
    }
}
