package dev.docsim.input.table;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that are compressed, nested, partitioned or without a header. */
class TableFormatsTest {
    private final Path folder = Fixtures.scratch();

    private static List<String> terms(Object... arguments) {
        return docsim("vectors", List.of(arguments), PLAIN).rows().stream()
                .map(row -> row.get(0) + ":" + row.get(2))
                .toList();
    }

    private static byte[] compressed(String format, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(format, bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @CsvSource({"gz, gz", "zst, zstd", "bz2, bzip2", "XZ, xz"})
    void everyCompressionReadsAllItsMembersAndNoticesDamage(String extension, String format) throws IOException {
        byte[] member = compressed(format, "{\"text\": \"fox\"}\n");
        byte[] both = ArrayUtils.addAll(member, member);
        Path file = Fixtures.write(folder.resolve("0.jsonl." + extension), both);
        Fixtures.write(folder.resolve("1.jsonl"), "{\"text\": \"hen\"}");

        assertThat(terms(folder)).containsExactly("1:fox", "2:fox", "3:hen");
        assertThat(terms(Fixtures.write(
                        Fixtures.scratch().resolve("a.md." + extension), compressed(format, "[fox](x)"))))
                .containsExactly("a.md." + extension + ":fox");
        docsim("vectors", Fixtures.write(file, Arrays.copyOf(both, both.length - 5)))
                .refused(file.toString());
        both[member.length] ^= 1;
        docsim("vectors", Fixtures.write(file, both)).refused(file.toString());
    }

    @Test
    void theLimitOnExpansionHoldsForZstandardToo() throws IOException {
        byte[] member = compressed("zstd", "a".repeat(1_000_000));
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Collections.nCopies(260, member).forEach(all::writeBytes);

        docsim("vectors", Fixtures.write(folder.resolve("a.csv.zst"), all.toByteArray()))
                .refused("500 times");
    }

    @Test
    void nestedFieldsAreAlikeInJsonAndParquet() {
        Path json = Fixtures.file("a.jsonl", """
                {"meta":{"key":"a","in":{"body":"red"}},"lines":["fox","hen"],"turns":[{"say":"owl"},{"say":"cat"}]}
                {"meta": {"key": "b", "in": null}, "lines": [], "turns": [{"say": null, "to": "x"}, {"say": "elk"}]}
                """);
        SparkSession.builder()
                .sparkContext(Run.engine().spark().sc())
                .getOrCreate()
                .read()
                .json(json.toString())
                .coalesce(1)
                .write()
                .parquet(folder + "/table");

        for (Path input : List.of(json, folder.resolve("table"))) {
            assertThat(terms(input, "--id-column", "meta.key", "--text-column", "Meta.in.body,lines,turns.say"))
                    .containsExactly("a:cat", "a:fox", "a:hen", "a:owl", "a:red", "b:elk");
            docsim("vectors", input, "--text-column", "turns").refused("turns.say");
            docsim("vectors", input, "--text-column", "meta.bdy").refused("no column 'meta.bdy'");
        }
    }

    @Test
    void pythonsNanIsAnEmptyCell() {
        assertThat(terms(
                        Fixtures.file("a.jsonl", "{\"text\": NaN}\n{\"text\": \"NaN\", \"x\": -Infinity}"),
                        "--null-values",
                        ""))
                .containsExactly("2:nan");
    }

    @Test
    void partitionFoldersGiveColumns() {
        Fixtures.write(folder.resolve("day=2026-01-01/site=a%3Ab+c/0.csv"), "id,text\na,fox\n");
        Fixtures.write(folder.resolve("day=2026-01-02/site=__HIVE_DEFAULT_PARTITION__/0.csv"), "id,text\nb,fox\n");
        List<String> options =
                List.of("--keep-columns", "site", "--candidates", "year(day) = 2026 and day < '2026-1-2'");

        assertThat(docsim("neighbors", folder, options).rows())
                .containsExactly(List.of("b", "a", "1", "1.000000", "", "a:b+c"));
        assertThat(docsim("neighbors", folder, options, "--input-format", "documents")
                        .column("neighbor_site"))
                .containsExactly("a:b+c");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "`a;red, fox\nb;hen` | --columns id,text",
                "`a,\"red; fox\"\n\nb,hen` | --columns id,text",
                "`id,text\na,red fox\nb,hen` | --columns id,text",
                "`'id','text'\n'a','red,''\nfox'\nb,hen` | --quote '",
                "`id,text\na,\"red fox\nb,hen\"` | --quote none",
                "`id,text\na,\"\\\"red\\\", fox\\\\\"\nb,hen` | --escape \\",
                "`id,text\na,fox\\red\nb,hen` | --escape \\"
            })
    void otherLayoutsAreNamedByOptions(String table, String option) {
        assertThat(terms(Fixtures.file("a.csv", table), List.of(option.split(" "))))
                .containsExactly("a:fox", "a:red", "b:hen");
    }

    @Test
    void messagesNameTheOptionThatWouldMendThem() {
        docsim("vectors", Fixtures.file("a.csv", "a,red fox\n")).refused("--columns");
        docsim("vectors", Fixtures.file("a.csv", "id,text\na,'red, fox'\n")).refused("--quote");
        docsim("vectors", Fixtures.file("a.csv", "id,text\na,\"a \\\"red\\\" fox\"\n"))
                .refused("--escape");
    }

    @Test
    void anOldWorkbookIsATableWithOrWithoutAHeader() throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            Sheet sheet = book.createSheet();
            sheet.createRow(0).createCell(0).setCellValue(7);
            sheet.getRow(0).createCell(1).setCellValue("fox");
            book.write(folder.resolve("a.xls").toFile());
        }

        assertThat(terms(folder, "--columns", "id,text")).containsExactly("7:fox");
        docsim("vectors", folder).refused("--columns");
    }

    @Test
    void evenOneTableAmongDocumentsGetsANote() {
        Stream.of("a.txt", "b.txt", "c.jsonl").forEach(name -> Fixtures.write(folder.resolve(name), "fox"));

        assertThat(docsim("vectors", folder).succeeded().err()).contains("1 table file", "c.jsonl");
    }
}
