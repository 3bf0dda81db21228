package dev.docsim.input.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as people save them give back the cells that went in. */
class DialectsTest {
    private static final List<String> PIECES = List.of(
            "the café ",
            "crème brûlée ",
            "baker’s ",
            "fox",
            " ",
            ",",
            ";",
            "\t",
            "|",
            "\"",
            "\"\"",
            "\\",
            "\n",
            "\r\n",
            "#",
            "007",
            "NA");

    @Property(seed = "11", tries = 300)
    void delimitedTablesComeBack(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<String>> rows = rows(random);
        char delimiter = pick(random, List.of(',', ';', '\t', '|'));
        // With tabs, only a quoted header tells a quoted file from a plain one.
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setQuoteMode(delimiter == '\t' || random.nextBoolean() ? QuoteMode.ALL : QuoteMode.MINIMAL)
                .get();
        StringBuilder text = new StringBuilder(pick(random, List.of("", "Notes, spring; all\n\n", "sep=;\r\n")));
        text.append(format.format("ID", pick(random, List.of("text", "Text", "TEXT ")), "note"));
        for (List<String> row : rows) {
            text.append(pick(random, List.of("\n", "\r\n", "\r", "\n\n", "\n" + delimiter + delimiter + "\n")));
            text.append(format.format(row.toArray()));
        }
        assertThat(cells(save(random, "table.csv", text + pick(random, List.of("", "\n")))))
                .isEqualTo(rows);
    }

    @Property(seed = "12", tries = 100)
    void plainTabFilesKeepTheirQuotes(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<String>> rows = rows(random).stream()
                .map(row -> row.stream()
                        .map(cell -> cell.replaceAll("[\t\r\n]", "\""))
                        .toList())
                .toList();
        String text = rows.stream()
                .map(row -> String.join("\t", row))
                .collect(Collectors.joining("\r\n", "id\ttext\tnote\n", ""));
        assertThat(cells(save(random, "table.tsv", text))).isEqualTo(rows);
    }

    @Property(seed = "13", tries = 100)
    void jsonComesBack(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<String>> rows = rows(random);
        Stream<String> objects = rows.stream()
                .map(row -> new ObjectMapper()
                        .createObjectNode()
                        .put("id", row.get(0))
                        .put("text", row.get(1))
                        .put("note", row.get(2))
                        .toString());
        Path file = random.nextBoolean()
                ? save(
                        random,
                        "table.jsonl",
                        objects.collect(Collectors.joining(pick(random, List.of("\n", "\r\n\r\n")))))
                : save(random, "table.json", objects.collect(Collectors.joining(",\n", "[", "]")));
        assertThat(cells(file)).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.jsonl"})
    void aLateAccentIsRead(String name) {
        String filler = "x".repeat(1_200_000);
        String text = name.endsWith(".csv")
                ? "text\n" + filler + "\ncafé"
                : "{\"text\":\"" + filler + "\"}\n{\"text\":\"café\"}";
        assertThat(cells(Fixtures.file(name, text)).get(1)).containsExactly("café");
    }

    @Test
    void spacesAfterTheDelimiterAreDroppedOnlyWhereTheHeaderHasThem() {
        assertThat(cells(Fixtures.file("a.csv", "id, text\n1, \"fox, hen\"\n")))
                .containsExactly(List.of("1", "fox, hen"));
        assertThat(cells(Fixtures.file("a.csv", "id,text\n 1, fox\n"))).containsExactly(List.of(" 1", " fox"));
    }

    @Test
    void thePublicCsvCasesReadAsTheirJsonSays() throws IOException {
        Path cases = Path.of("../shared/data/csv-spectrum");
        assumeTrue(Files.isDirectory(cases));
        for (String name : Fixtures.files(cases.resolve("csvs"))) {
            List<LinkedHashMap<String, String>> expected = new ObjectMapper()
                    .readValue(
                            cases.resolve("json")
                                    .resolve(name.replace(".csv", ".json"))
                                    .toFile(),
                            new TypeReference<>() {});
            List<Row> rows = Tables.rows(
                    cases.resolve("csvs").resolve(name),
                    expected.get(0).keySet().iterator().next());
            assertThat(rows.stream().map(Row::cells))
                    .as(name)
                    .isEqualTo(expected.stream()
                            .map(row -> List.copyOf(row.values()))
                            .toList());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "stsb/pairs-dev.tsv, 1500",
        "stsb/pairs-train.tsv, 5749",
        "msrp/pairs-train.tsv, 4076",
        "lee/pairs.tsv, 1225",
        "mahmood-pairs.tsv, 8"
    })
    void thePublicPairFilesGiveAllTheirRows(String name, int rows) {
        Path file = Path.of("../shared/data", name);
        assumeTrue(Files.exists(file));
        assertThat(Run.docsim("score", file, Fixtures.PLAIN).rows()).hasSize(rows);
    }

    private static List<List<String>> rows(Random random) {
        Supplier<String> cell = () -> Stream.generate(() -> pick(random, PIECES))
                .limit(random.nextInt(7))
                .collect(Collectors.joining());
        return IntStream.rangeClosed(1, 1 + random.nextInt(8))
                .mapToObj(row -> List.of("0" + row, cell.get(), "the naïve café’s " + cell.get() + "."))
                .toList();
    }

    private static Path save(Random random, String name, String text) {
        String charset = pick(random, List.of("UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"));
        boolean marked = charset.startsWith("UTF-16") || (charset.equals("UTF-8") && random.nextBoolean());
        byte[] bytes = ((marked ? "\uFEFF" : "") + text).getBytes(Charset.forName(charset));
        boolean compressed = random.nextInt(4) == 0;
        return Fixtures.write(
                Fixtures.scratch().resolve(name + (compressed ? ".gz" : "")),
                compressed ? Tables.gzip(bytes, 1) : bytes);
    }

    private static List<List<String>> cells(Path file) {
        List<Row> rows = Tables.rows(file, "text");
        assertThat(rows).extracting(Row::skip).containsOnlyNulls();
        return rows.stream().map(row -> List.copyOf(row.cells())).toList();
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
