package dev.docsim.output;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Fixtures.SAMPLE;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.cli.Console;
import dev.docsim.cli.Main;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.output.BrokenOutputStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
    private final Path scratch = Fixtures.scratch();
    private final Path result = scratch.resolve("result");

    @Test
    void everyDestinationHasTheSameRows() {
        List<Object> command =
                List.of("neighbors", Fixtures.corpus(Fixtures.randomTexts(3, 700)), PLAIN, "--block-size", 300);
        Run printed = docsim(command);

        docsim(command, "--output", scratch.resolve("one.csv")).succeeded();
        assertThat(scratch.resolve("one.csv")).hasContent(printed.out());
        docsim(command, "--output", scratch.resolve("one.jsonl")).succeeded();
        assertThat(scratch.resolve("one.jsonl"))
                .hasContent(docsim(command, "--format", "jsonl").out());
        docsim(command, "--output", scratch.resolve("one.parquet")).succeeded();
        assertThat(Fixtures.files(scratch)).containsExactly("one.csv", "one.jsonl", "one.parquet");

        docsim(command, "--output", result, "--format", "csv").succeeded();
        assertThat(Fixtures.table(result.resolve("neighbors"))).isEqualTo(printed.rows());

        List<List<String>> readBySpark = SparkSession.builder()
                .getOrCreate()
                .read()
                .parquet(scratch.resolve("one.parquet").toString())
                .coalesce(1)
                .collectAsList()
                .stream()
                .map(row -> List.of(
                        row.getString(0),
                        row.getString(1),
                        "" + row.getLong(2),
                        String.format(Locale.ROOT, "%.6f", row.getDouble(3))))
                .toList();
        assertThat(readBySpark).isEqualTo(printed.rows());
    }

    @Test
    void aResultFolderAccountsForEverything() {
        Path corpus = scratch.resolve("corpus");
        Map.of("a.txt", "red fox", "b.txt", "red", "c.txt", "", ".hidden", "red")
                .forEach((name, text) -> Fixtures.write(corpus.resolve(name), text));
        Run run = docsim("matrix", corpus, "--weighting", "tfidf", "--output", result, "--format", "csv")
                .succeeded();

        assertThat(Fixtures.table(result.resolve("documents")))
                .containsExactly(
                        List.of(".hidden", "ignored", "0", "a hidden file"),
                        List.of("a.txt", "ok", "2", ""),
                        List.of("b.txt", "empty", "1", "all its weights are zero"),
                        List.of("c.txt", "empty", "0", "it has no text"));
        assertThat(Fixtures.table(result.resolve("vocabulary")))
                .containsExactlyInAnyOrder(List.of("lemmas", "red", "2", "2"), List.of("lemmas", "fox", "1", "1"));
        JsonNode manifest = Fixtures.manifest(result);
        assertThat(manifest.at("/options/weighting").asText()).isEqualTo("tfidf");
        assertThat(manifest.at("/kernel").asText()).isEqualTo("vector");
        assertThat(manifest.at("/counts/documents").asInt()).isEqualTo(3);
        assertThat(manifest.get("seconds").fieldNames()).toIterable().contains("analyze", "join", "total");
        assertThat(run.err()).contains("3 documents (2 empty");
    }

    @Test
    void overwritingReplacesOnlyWhatDocsimWrote() {
        docsim("neighbors", SAMPLE, "--output", result).succeeded();
        Fixtures.write(result.resolve("notes.txt"), "mine");
        Fixtures.write(result.resolve("documents/notes.txt"), "mine");
        docsim("vectors", SAMPLE, "--output", result).refused("--overwrite");

        docsim("vectors", SAMPLE, "--output", result, "--overwrite", "--format", "csv")
                .succeeded();
        assertThat(Fixtures.files(result))
                .contains("notes.txt", "documents/notes.txt", "vectors/part-00000.csv")
                .noneMatch(name -> name.endsWith(".parquet") || name.startsWith("."));
        assertThat(result.resolve("neighbors")).doesNotExist();
    }

    @Test
    void aFailedRunLeavesTheEarlierResult() {
        docsim("neighbors", SAMPLE, "--output", result).succeeded();
        List<String> files = Fixtures.files(result);
        JsonNode manifest = Fixtures.manifest(result);
        docsim("neighbors", SAMPLE, "--min-df", 99, "--output", result, "--overwrite")
                .refused("--min-df");
        assertThat(Fixtures.files(result)).isEqualTo(files);
        assertThat(Fixtures.manifest(result)).isEqualTo(manifest);
    }

    @Test
    void neitherAForeignFolderNorAnInputIsReplaced() {
        Fixtures.write(result.resolve("manifest.json"), "{\"name\": \"an extension\"}");
        docsim("neighbors", SAMPLE, "--output", result, "--overwrite").refused("did not write");
        Path pairs = Fixtures.file("pairs.csv", "text_a,text_b\nfox,hen\n");
        docsim("score", pairs, "--output", pairs, "--overwrite").refused("would replace the input");
        assertThat(pairs).hasContent("text_a,text_b\nfox,hen\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"neighbors", "vocabulary", "neighbors/*.csv", "n*", "report.html"})
    void nothingOfAnEarlierResultIsReplacedWhileItIsTheInput(String table) throws IOException {
        Path result = scratch.resolve("result");
        docsim("neighbors", SAMPLE, "--output", result, "--format", "csv").succeeded();
        docsim("vectors", result + "/" + table, "--text-column", "id", "--output", result, "--overwrite")
                .refused("would replace the input");
        Path link = Files.createSymbolicLink(Fixtures.scratch().resolve("link"), result);
        docsim("vectors", link + "/" + table, "--text-column", "id", "--output", result, "--overwrite")
                .refused("would replace the input");
        assertThat(result.resolve("neighbors")).isNotEmptyDirectory();
    }

    @Test
    void anInputNamedByAPatternIsNotReplaced() {
        Path part = Fixtures.write(scratch.resolve("a.csv"), "text\nfox\n");
        docsim("vectors", scratch.resolve("*.csv"), "--output", part, "--overwrite")
                .refused("matches the input");
        docsim("vectors", scratch.resolve("*.csv"), "--output", scratch.resolve("out/a.csv"))
                .succeeded();
        assertThat(part).hasContent("text\nfox\n");
    }

    @Test
    void onlyCsvTakesASquareWithADocumentNamedId() {
        List<Object> square = List.of("matrix", Fixtures.corpus(Map.of("id", "fox")), "--square");
        assertThat(docsim(square).out()).isEqualTo("id,id\nid,1.000000\n");
        docsim(square, "--format", "jsonl").refused("two columns named 'id'");
    }

    @ParameterizedTest
    @CsvSource({"Broken pipe, 0", "No space left on device, 1"})
    void aReaderThatLeavesIsNoFailureButAFullDiskIs(String cause, int status) {
        OutputStream out = new BrokenOutputStream(new IOException(cause));
        Run.engine();
        assertThat(Main.run(
                        new Console(out, new PrintStream(OutputStream.nullOutputStream()), false, false),
                        "vectors",
                        SAMPLE))
                .isEqualTo(status);
    }

    @Test
    void csvGuardsFormulasAndJsonLinesDoesNot() {
        Path corpus = Fixtures.corpus(
                Map.of("=1+1", "fox", "-5", "fox", "@x", "fox", "-2+3", "fox", "+1.5e3", "fox", " =A1", "fox"));
        Run csv = docsim("vectors", corpus);
        assertThat(csv.column("id")).containsExactly("' =A1", "+1.5e3", "'-2+3", "-5", "'=1+1", "'@x");
        assertThat(csv.err()).contains("4 cells", "apostrophe");
        assertThat(docsim("vectors", corpus, "--format", "jsonl").out()).contains("{\"id\":\"=1+1\",");
    }

    @Test
    void aTerminalGetsAShortTableWithoutControlCharacters() {
        assertThat(Run.onTerminal("neighbors", SAMPLE).out().lines())
                .hasSize(32)
                .last()
                .asString()
                .contains("30 of", "--output");
        Path corpus = Fixtures.corpus(Map.of("a\033[2Jb\u009b", "fox"));
        assertThat(Run.onTerminal("vectors", corpus).out()).contains("a\\u001b[2Jb\\u009b");
        assertThat(Run.onTerminal("vectors", corpus, "--format", "csv").out()).contains("a\\u001b[2Jb\\u009b");
    }

    @Test
    void keptColumnsComeAlongForBothSides() {
        Path table = Fixtures.file("a.csv", "id,rank,text\na,first,red fox\nb,second,red fox\n");
        assertThat(docsim("neighbors", table, "--keep-columns", "rank").table())
                .startsWith(
                        List.of("id", "neighbor", "rank", "cosine", "rank_input", "neighbor_rank"),
                        List.of("a", "b", "1", "1.000000", "first", "second"));
    }
}
