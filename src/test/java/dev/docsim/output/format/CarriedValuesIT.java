package dev.docsim.output.format;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.input.document.TestWorkbooks;
import dev.docsim.ml.Docsim;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** The values and layouts that only some formats have. */
class CarriedValuesIT {
    private static final String TYPED_COLUMNS = "note,bytes,price,small,ratio,day,instant,local,lists,counts,meta";
    private static final String TYPED = """
            SELECT * FROM VALUES
            ('a', 'red', '', X'FF00', 12345678901234567890.12BD, 1S, float('NaN'), date'0001-01-01',
                timestamp'1969-12-31 23:59:59.999999Z', timestamp_ntz'2026-01-01 12:00:00',
                array(array(1, null), array()),
                map(1, X'FF'), named_struct('price', 1.10BD, 'days', array(map(date'2026-01-02', 1)))),
            ('b', 'fox', null, X'', null, null, null, null, null, null, null, null, null)
            AS t(id, text, %s)""".formatted(TYPED_COLUMNS);

    private final Path directory = Fixtures.scratch();
    private final SparkSession spark = ReferenceTables.getSession();

    private Path writeKept(Object input, String name, Object... options) {
        Path kept = Fixtures.scratch().resolve(name);
        docsim("duplicates", input, "--kept", kept, List.of(options)).succeeded();
        return kept;
    }

    private static void assertTypedColumns(Dataset<Row> actual, Dataset<Row> expected) {
        Dataset<Row> columns = actual.selectExpr(TYPED_COLUMNS.split(","));
        assertThat(columns.schema().catalogString()).isEqualTo(expected.schema().catalogString());
        assertThat(columns.toJSON().collectAsList()).isEqualTo(expected.toJSON().collectAsList());
    }

    @Test
    void declaredTypesPassFromAQueryAndFromParquet() {
        Dataset<Row> expected = spark.sql(TYPED).selectExpr(TYPED_COLUMNS.split(","));
        Path parquet = writeKept("sql:" + TYPED, "a.parquet");
        assertTypedColumns(spark.read().parquet(parquet.toString()), expected);
        assertTypedColumns(Docsim.vectors(spark.sql(TYPED), Map.of("keepColumns", TYPED_COLUMNS)), expected);
        assertTypedColumns(
                Docsim.run("vectors", Map.of("input", parquet, "keepColumns", TYPED_COLUMNS))
                        .rows(),
                expected);
        assertThat(Fixtures.read(writeKept(parquet, "a.jsonl")))
                .contains(
                        "\"note\":\"\",\"bytes\":\"/wA=\",\"price\":12345678901234567890.12,",
                        "\"small\":1,\"ratio\":\"NaN\"")
                .contains("\"lists\":[[1,null],[]],\"counts\":{\"1\":\"/w==\"}", "\"note\":null");
    }

    @Test
    void aStoredRunKeepsTheTypesAndShowsNestedValues() {
        Path parquet = writeKept("sql:" + TYPED, "a.parquet");
        for (String format : List.of("parquet", "jsonl")) {
            Path job = Fixtures.file(
                    "job.conf",
                    "command = neighbors\ninput = \"%s\"\noutput = out\nformat = %s\nterms = chars\nkeep-columns = [%s]"
                            .formatted(parquet, format, TYPED_COLUMNS));
            docsim("run", job).succeeded();
            Dataset<Row> found = Docsim.run(
                            "neighbors",
                            Map.of(
                                    "input",
                                    parquet,
                                    "against",
                                    job.resolveSibling("out"),
                                    "keepColumns",
                                    TYPED_COLUMNS))
                    .rows();
            assertTypedColumns(
                    found.selectExpr(TYPED_COLUMNS
                            .replaceAll("\\w+", "neighbor_$0 AS $0")
                            .split(",")),
                    spark.sql(TYPED).selectExpr(TYPED_COLUMNS.split(",")));
            Path result = directory.resolve(format);
            docsim("vectors", parquet, "--keep-columns", "lists", "--format", format, "-o", result)
                    .succeeded();
            assertThat(docsim("show", result).column("lists")).containsExactly("[[1,null],[]]", "");
        }
    }

    @Test
    void parquetPartsWithDifferentColumnsAreMerged() {
        for (String columns :
                List.of("'a' id, 'red' text, 1 count, 1.5BD price", "'b' ID, 'fox' text, true flag, 10.25BD price")) {
            spark.sql("SELECT " + columns).write().mode("append").parquet(directory.toString());
        }
        Dataset<Row> kept =
                spark.read().parquet(writeKept(directory, "a.parquet").toString());
        assertThat(kept.columns()).hasSize(5);
        assertThat(kept.selectExpr("id AS id", "count", "flag", "price")
                        .toJSON()
                        .collectAsList())
                .containsExactlyInAnyOrder(
                        "{\"id\":\"a\",\"count\":1,\"price\":1.50}", "{\"id\":\"b\",\"flag\":true,\"price\":10.25}");
    }

    @Test
    void anInferredTypeRoundsNothingAndTakesAMarkerForNull() throws IOException {
        Path input = Fixtures.file("a.csv", """
                id,text,votes,note,exact,time
                a,red,N/A,N/A,0.123456789012345678,2026-01-01T00:00:00.123456789
                b,fox,7,none,1.5,
                """);
        Path result = directory.resolve("a.parquet");
        docsim("vectors", input, "--keep-columns", "votes,note,exact,time", "-o", result)
                .succeeded();
        List<Map<String, Object>> rows = ReferenceTables.read(result, Format.PARQUET);
        assertThat(rows).extracting("votes").containsExactly(null, 7L);
        assertThat(rows.get(0)).containsEntry("note", "N/A").containsEntry("time", "2026-01-01T00:00:00.123456789");
        assertThat(rows.get(0).get("exact")).hasToString("0.123456789012345678");
        assertThat(docsim("vectors", input, "--keep-columns", "votes").column("votes"))
                .containsExactly("N/A", "7");
    }

    @Test
    void namesThatDifferInCaseAreOneColumnUnlessARowHasBoth() {
        Fixtures.write(directory.resolve("a.csv"), "id,text,\"City, State\"\na,  red  ,x\n");
        Fixtures.write(directory.resolve("b.csv"), "ID,Text\nb,fox\n");
        assertThat(writeKept(directory, "a.csv")).hasContent("id,text,\"City, State\"\na,  red  ,x\nb,fox,\n");
        Path keys = Fixtures.file("a.jsonl", """
                {"text":"red","URL":"a","url":"b","meta":{"key":1}}
                {"text":"fox","url":"c","meta":{"key":2}}
                """);
        assertThat(writeKept(keys, "a.tsv", "--id-column", "meta.key"))
                .hasContent("text\tURL\turl\tmeta\nred\ta\tb\t\"{\"\"key\"\":1}\"\nfox\t\tc\t\"{\"\"key\"\":2}\"\n");
        assertThat(docsim("vectors", keys, "--keep-columns", "URL").column("URL"))
                .containsExactly("a", "");
    }

    @Test
    void tabFilesAreReadWithBareOrCsvQuotes() {
        String quoted = "id\ttext\na\t\"says \"\"hi\"\"\"\n";
        assertThat(writeKept(Fixtures.file("a.tsv", "id\ttext\na\tsays \"hi\"\n"), "a.tsv"))
                .hasContent(quoted);
        assertThat(writeKept(Fixtures.file("a.tsv", quoted), "a.jsonl"))
                .hasContent("{\"id\":\"a\",\"text\":\"says \\\"hi\\\"\"}");
    }

    @Test
    void anUnpairedSurrogateIsRefused() {
        docsim(
                        "duplicates",
                        Fixtures.file("a.jsonl", "{\"text\":\"red \\ud83d\"}\n{\"text\":\"fox\"}"),
                        "--kept",
                        directory.resolve("a.csv"))
                .refused("line 1", "unpaired surrogate");
    }

    @Test
    void excelKeepsAllDigitsAndUnnamedColumnsAndReportsOtherSheets() throws IOException {
        Path input = Fixtures.write(directory.resolve("a.xlsx"), TestWorkbooks.of(book -> {
            var sheet = book.createSheet("rows");
            sheet.createRow(0).createCell(0).setCellValue("text");
            sheet.createRow(1).createCell(0).setCellValue("red");
            sheet.getRow(1).createCell(1).setCellValue(1234567890123456d);
            sheet.createRow(2).createCell(0).setCellValue("fox");
            sheet.getRow(2).createCell(2).setCellValue(0.1 + 0.2);
            book.createSheet("other").createRow(0).createCell(0).setCellValue("body");
            book.createSheet("blank");
        }));
        Path kept = directory.resolve("kept.csv");
        Run run = docsim("duplicates", input, "--kept", kept).succeeded();
        assertThat(kept).hasContent("text,column_2,column_3\nred,1234567890123456,\nfox,,0.30000000000000004");
        assertThat(run.err()).contains("1 more ignored", "a.xlsx [other]");
    }
}
