package dev.docsim.output.format;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docsim.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class FileFormatsTest {
    private final Path folder = Fixtures.scratch();
    private final Path input = Fixtures.file("a.csv", """
            id,price,day,zip,title,text
            007,1.5,2026-01-31,01234,=1+1,red fox
            8,,1850-01-01,56789,"tab\there _x0041_ \u0001",red hen
            9,3,,,plain,alone
            """);

    private Path neighbors(String name) {
        docsim(
                        "neighbors",
                        input,
                        Fixtures.PLAIN,
                        "--keep-columns",
                        "price,day,zip,title",
                        "--partition-bytes",
                        100,
                        "-o",
                        folder.resolve(name))
                .succeeded();
        return folder.resolve(name);
    }

    @Test
    void excelHasTypedCellsNoFormulasAndAFrozenHeader() throws IOException {
        try (XSSFWorkbook book = new XSSFWorkbook(Files.newInputStream(neighbors("a.xlsx")))) {
            Sheet sheet = book.getSheetAt(0);
            assertThat(sheet.getPaneInformation().getHorizontalSplitPosition()).isEqualTo((short) 1);
            assertThat(sheet.getLastRowNum()).isEqualTo(2);
            Row row = sheet.getRow(1);
            assertThat(IntStream.of(0, 1, 6, 7, 9, 11)
                            .mapToObj(i -> row.getCell(i).getStringCellValue()))
                    .containsExactly("007", "8", "01234", "=1+1", "1850-01-01", "tab\there _x0041_ \u0001");
            assertThat(row.getCell(2).getNumericCellValue()).isEqualTo(1);
            assertThat(row.getCell(4).getNumericCellValue()).isEqualTo(1.5);
            assertThat(row.getCell(5).getLocalDateTimeCellValue()).isEqualTo("2026-01-31T00:00");
            assertThat(row.getCell(8)).isNull();
        }
    }

    @Test
    void tooManyRowsForExcelAreRefusedBeforeTheWork() {
        Path many = Fixtures.file("a.csv", "text\n" + "a\n".repeat(1500));
        docsim("matrix", many, "-o", folder.resolve("a.xlsx")).refused("1,124,250 rows", "1,048,575");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void parquetKeepsTheTypesOfKeptColumns() {
        String file = neighbors("a.parquet").toString();
        Dataset<org.apache.spark.sql.Row> rows =
                SparkSession.builder().getOrCreate().read().parquet(file).select("id", "price", "day", "zip");
        assertThat(rows.schema().simpleString()).isEqualTo("struct<id:string,price:double,day:date,zip:string>");
        assertThat(rows.toJSON().collectAsList())
                .containsExactly(
                        "{\"id\":\"007\",\"price\":1.5,\"day\":\"2026-01-31\",\"zip\":\"01234\"}",
                        "{\"id\":\"8\",\"day\":\"1850-01-01\",\"zip\":\"56789\"}");
        assertThat(docsim("show", neighbors("folder")).column("day")).containsExactly("2026-01-31", "1850-01-01");
    }

    @Test
    void jsonHasAnObjectForEachDocument() throws IOException {
        JsonNode documents = new ObjectMapper().readTree(neighbors("a.json").toFile());
        assertThat(documents)
                .extracting(each ->
                        each.get("id").asText() + " " + each.get("neighbors").size())
                .containsExactly("007 1", "8 1", "9 0");
        assertThat(documents.at("/1/neighbors/0").toString())
                .startsWith("{\"neighbor\":\"007\",\"rank\":1,\"cosine\":0.2,")
                .endsWith("\"neighbor_title\":\"=1+1\"}");
        assertThat(documents.at("/2/title").asText()).isEqualTo("plain");
    }

    @Test
    void tsvQuotesATabAndGuardsAFormula() {
        assertThat(Fixtures.read(neighbors("a.tsv")))
                .contains("\n007\t8\t1\t0.200000\t1.5\t2026-01-31\t01234\t'=1+1\t\t1850-01-01\t56789\t\"tab\there");
    }
}
