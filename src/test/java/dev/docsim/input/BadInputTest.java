package dev.docsim.input;

import static dev.docsim.Run.docsim;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.input.file.Limits;
import dev.docsim.input.table.Tables;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    @Test
    void aBrokenRowCostsOnlyItself() {
        Path table = Fixtures.file(
                "a.csv",
                "id,text\n1,\"two\nlines\"\n2,too,many\n3\n4,\"open\n5,owl\n6,\"quoted\"\n,no id\n8,\"last\n9,hen\n");
        docsim("vectors", table)
                .refused("5 records", "line 4:", "line 5:", "line 6:", "line 9:", "line 10:", "--skip-unreadable");

        Path result = Fixtures.scratch().resolve("result");
        docsim("vectors", table, "--skip-unreadable", "--output", result, "--format", "csv")
                .succeeded();
        Map<String, List<String>> ids = Fixtures.table(result.resolve("documents")).stream()
                .collect(Collectors.groupingBy(
                        row -> row.get(1), Collectors.mapping(row -> row.get(0), Collectors.toList())));
        assertThat(ids.get("ok")).containsExactly("1", "5", "6", "9");
        assertThat(ids.get("unreadable")).hasSize(5).contains(table + ", line 6");
    }

    @Test
    void theFirstTenFaultsAreNamed() {
        Run run = docsim("vectors", Fixtures.file("a.jsonl", "{\"text\": \"fox\"}\n" + "{\"text\": }\n".repeat(12)));
        run.refused("12 records", "a.jsonl, line 2:", "line 11:");
        assertThat(run.err()).doesNotContain("line 12");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1]",
                "{\"text\": [{\"a\": \"b\"}]}",
                "{\"text\": \"a\", \"text\": \"b\"}",
                "{\"text\": \"a\"} {\"text\": \"b\"}"
            })
    void jsonThatWouldLoseSomethingIsRefused(String line) {
        docsim("vectors", Fixtures.file("a.jsonl", "{\"text\": \"fox\"}\n" + line))
                .refused("line 2");
    }

    @Test
    void encodingsThatCannotBeReadNameTheOption() throws IOException {
        Path latin = Fixtures.write(Fixtures.scratch().resolve("a.csv"), "text\nfox\ncafé\n".getBytes("windows-1252"));
        docsim("vectors", latin, "--encoding", "UTF-8").refused("line 3", "--encoding");
        Path unmarked = Fixtures.write(Fixtures.scratch().resolve("a.csv"), "id,text\n1,fox\n".getBytes("UTF-16LE"));
        docsim("vectors", unmarked).refused("a.csv", "--encoding UTF-16LE");
        assertThat(docsim("vectors", unmarked, "--encoding", "UTF-16LE").column("term"))
                .containsExactly("fox");
    }

    @Test
    void aFileCutShortIsNeverASmallerTable() {
        byte[] whole =
                Tables.gzip(Fixtures.jsonLines(Fixtures.randomTexts(1, 3000)).getBytes(UTF_8), 1);
        docsim(
                        "vectors",
                        Fixtures.write(
                                Fixtures.scratch().resolve("a.jsonl.gz"), Arrays.copyOf(whole, whole.length / 2)))
                .refused("cut short");
        docsim("vectors", Fixtures.file("a.json", "[{\"text\": \"fox\"},\n{\"text\": \"hen\"}"))
                .refused("a.json, line 2");
        docsim("vectors", Fixtures.file("a.parquet", "PAR1 and no more")).refused("a.parquet");
        docsim("vectors", Fixtures.file("a.xlsx", "no workbook")).refused("a.xlsx");
    }

    @Test
    void inputPastALimitIsRefused() throws IOException {
        Path huge = Fixtures.file("huge.txt", "");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(Limits.MAX_DOCUMENT_SIZE + 1L);
        }
        docsim("vectors", huge).refused("huge.txt", "100 MB");
        docsim(
                        "vectors",
                        Fixtures.file(
                                "a.jsonl", "{\"text\": \"fox\", \"x\": " + "[".repeat(5000) + "]".repeat(5000) + "}"))
                .refused("line 1", "nesting");

        byte[] megabyte = "a".repeat(1_000_000).getBytes(UTF_8);
        docsim("vectors", Fixtures.write(huge.resolveSibling("line.jsonl.gz"), Tables.gzip(megabyte, 101)))
                .refused("line 1", "100 MB");
        docsim("vectors", Fixtures.write(huge.resolveSibling("bomb.csv.gz"), Tables.gzip(megabyte, 260)))
                .refused("500 times");
    }

    @Test
    void aResultThatCouldNotFitIsRefusedBeforeTheWork() {
        docsim("matrix", Fixtures.file("a.csv", "text\n" + "x\n".repeat(500_000)))
                .refused("124,999,750,000 rows", "GB", "--min-score");
    }

    @Test
    void messagesKeepControlCharactersOffTheTerminal() {
        docsim("vectors", Fixtures.file("a.csv", "id,text\n\033[2J,a\n\033[2J,b\n"))
                .refused("\\u001b[2J");
    }
}
