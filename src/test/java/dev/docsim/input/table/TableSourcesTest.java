package dev.docsim.input.table;

import static dev.docsim.Run.docsim;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class TableSourcesTest {
    private final Path scratch = Fixtures.scratch();

    @Test
    void excelKeepsNumbersWholeAndReadsEverySheetWithTheColumn() throws IOException {
        Path file = scratch.resolve("book.xlsx");
        try (XSSFWorkbook book = new XSSFWorkbook();
                OutputStream out = Files.newOutputStream(file)) {
            book.createSheet("About").createRow(0).createCell(0).setCellValue("Nothing here");
            CellStyle date = book.createCellStyle();
            date.setDataFormat((short) 14);
            for (double id : new double[] {123456789012d, 7}) {
                Sheet sheet = book.createSheet();
                sheet.createRow(0).createCell(0).setCellValue("A title");
                sheet.createRow(2).createCell(1).setCellValue("Id");
                sheet.getRow(2).createCell(2).setCellValue("Text");
                sheet.getRow(2).createCell(4).setCellValue("day");
                sheet.createRow(4).createCell(1).setCellValue(id);
                sheet.getRow(4).createCell(2).setCellValue("fox");
                sheet.getRow(4).createCell(4).setCellValue(LocalDate.of(2020, 2, 1));
                sheet.getRow(4).getCell(4).setCellStyle(date);
            }
            book.write(out);
        }
        Run run = docsim("vectors", file, "--keep-columns", "day");
        assertThat(run.column("id")).containsExactly("123456789012", "7");
        assertThat(run.column("day")).containsOnly("2020-02-01");
        docsim("vectors", file, "--text-column", "body").refused("book.xlsx", "--text-column");
    }

    @Test
    void partsAreBoundByNameAndNumberedThrough() {
        Fixtures.write(scratch.resolve("part-0.csv"), "text,other\nfox,x\nhen,x\n");
        Fixtures.write(scratch.resolve("part-1.csv"), "other,TEXT\nx,owl\n");
        Fixtures.write(scratch.resolve("part-2.csv"), "");
        Fixtures.write(scratch.resolve("_SUCCESS"), "");
        for (Path input : List.of(scratch, scratch.resolve("part-*.csv"))) {
            assertThat(docsim("vectors", input).rows())
                    .extracting(row -> row.get(0) + row.get(2))
                    .containsExactly("1fox", "2hen", "3owl");
        }
    }

    @Test
    void sparksParquetIsRead() {
        SparkContext spark = Run.engine().spark().sc();
        SparkSession.builder()
                .sparkContext(spark)
                .getOrCreate()
                .sql("select * from values (7L, 'red fox', date'2020-02-01', array('a', 'b')), (8L, "
                        + "null, null, null) t(id, text, day, tags)")
                .write()
                .parquet(scratch.resolve("table").toString());
        assertThat(docsim("matrix", scratch.resolve("table"), "--keep-columns", "day,tags")
                        .rows())
                .containsExactly(List.of("7", "8", "", "2020-02-01", "[\"a\",\"b\"]", "", ""));
    }

    @Test
    void standardInputNeedsItsFormatAndNumbersItsLines() {
        docsim("vectors", "-").refused("standard input", "--input-format");
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream("fox\r\n\r\nhen".getBytes(UTF_8)));
        try {
            assertThat(docsim("vectors", "-", "--input-format", "lines").column("id"))
                    .containsExactly("1", "3");
        } finally {
            System.setIn(before);
        }
    }

    @Test
    void aSecondInputKeepsTheFormatThatItShows() {
        List<Object> query = List.of(
                "neighbors",
                Fixtures.file("query", "ferry comet"),
                "--input-format",
                "lines",
                "--top-k",
                1,
                "--against");
        assertThat(docsim(query, Fixtures.file("a.csv", "id,text\nx,ferry\n")).column("neighbor"))
                .containsExactly("x");
        assertThat(docsim(query, Fixtures.SAMPLE).column("neighbor"))
                .singleElement()
                .asString()
                .startsWith("astronomy/");
        assertThat(docsim(query, Fixtures.file("a.txt", "owl\nferry\n")).column("neighbor"))
                .containsExactly("2");
    }

    @Test
    void aRowOfDataIsNotTakenForTheHeader() {
        docsim("vectors", Fixtures.file("a.csv", "id,type,body\n1,link,fox\n2,text,hen\n3,text,owl\n"))
                .refused("id, type, body");
    }

    @Test
    void emptyTextsAndUnnamedColumnsAreKept() {
        assertThat(docsim("vectors", Fixtures.file("a.csv", "text\nfox\n\"\"\n\nhen\n"))
                        .column("id"))
                .containsExactly("1", "3");
        assertThat(docsim("score", Fixtures.file("a.csv", "text_a,text_b,,,x\nfox,fox,1,2,3\n"))
                        .rows())
                .containsExactly(List.of("fox", "fox", "1", "2", "3", "1.000000"));
    }

    @Test
    void tablesReadAsDocumentsGetANote() {
        Stream.of("1.csv", "2.csv", "README.md").forEach(name -> Fixtures.write(scratch.resolve(name), "text\nfox\n"));
        assertThat(docsim("vectors", scratch).succeeded().err()).contains("2 table files", "1.csv");
    }

    @Test
    void textColumnsAreJoinedWithoutGluingWords() {
        Path table = Fixtures.file("a.json", "[{\"id\": 1.50, \"title\": \"car\", \"body\": \"loan\"}]");
        Run run = docsim("vectors", table, "--text-column", "title,body", "--terms", "noun-phrases");
        assertThat(run.rows())
                .extracting(row -> row.get(0) + " " + row.get(2))
                .containsExactly("1.50 car", "1.50 loan");
    }
}
