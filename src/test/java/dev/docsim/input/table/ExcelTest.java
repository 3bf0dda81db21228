package dev.docsim.input.table;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.input.document.TestWorkbooks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cell is its value, however the sheet shows it. */
class ExcelTest {
    private static final String HEADER =
            "<row><c t='str'><v>text</v></c><c t='str'><v>b</v></c><c t='str'><v>c</v></c></row>";

    private static Path save(byte[] workbook) {
        return Fixtures.write(Fixtures.scratch().resolve("a.xlsx"), workbook);
    }

    private static XSSFSheet sheet(XSSFWorkbook book, String name, String text) {
        XSSFSheet sheet = book.createSheet(name);
        sheet.createRow(0).createCell(0).setCellValue("text");
        sheet.createRow(1).createCell(0).setCellValue(text);
        return sheet;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "12.5 | 0 | false | 12.5",
                "1200.75 | #,##0 \"days\" | false | 1200.75",
                "0.256 | 0% | false | 0.256",
                "123456789012 | 0.00E+00 | false | 123456789012",
                "46037 | d mmm yy | false | 2026-01-15",
                "44575 | d mmm yy | true | 2026-01-15",
                "46037.5 | yyyy-mm-dd | false | 2026-01-15T12:00",
                "46037.5 | h:mm | false | 2026-01-15T12:00",
                "0.75 | h:mm AM/PM | false | 18:00:00",
                "1.5 | [h]:mm | false | 36:00:00",
                "1.5 | h:mm:ss | true | 36:00:00",
                "-0.25 | [mm]:ss | true | -06:00:00"
            })
    void numbersDatesAndDurations(double value, String format, boolean from1904, String expected) throws IOException {
        Path file = save(TestWorkbooks.of(book -> {
            book.getCTWorkbook().getWorkbookPr().setDate1904(from1904);
            CellStyle style = book.createCellStyle();
            style.setDataFormat(book.createDataFormat().getFormat(format));
            XSSFSheet sheet = sheet(book, "a", "");
            sheet.getRow(1).getCell(0).setCellValue(value);
            sheet.getRow(1).getCell(0).setCellStyle(style);
        }));

        assertThat(Tables.rows(file, "text").get(0).cells()).containsExactly(expected);
    }

    @Test
    void cellsWithoutAReferenceFollowEachOtherAndAnErrorIsNoText() throws IOException {
        Path file = save(TestWorkbooks.of(HEADER
                + "<row><c t='inlineStr'><is><t>fox</t><rPh><t>x</t></rPh></is></c><c/><c t='str'><f>A1</f><v>007</v>"
                + "</c></row>"
                + "<row><c t='e'><v>#N/A</v></c><c r='C3' t='b'><v>1</v></c></row>"));

        assertThat(Tables.rows(file, "text"))
                .extracting(Row::cells)
                .containsExactly(List.of("fox", "", "007"), List.of("", "", "TRUE"));
    }

    @Test
    void aFormulaWithoutItsResultIsNoEmptyCell() throws IOException {
        docsim("vectors", save(TestWorkbooks.of(HEADER + "<row><c><f>B2</f><v/></c></row>")))
                .refused("row 2", "formula");
    }

    @Test
    void aHiddenSheetIsIgnoredAndCounted() throws IOException {
        Run run = docsim("vectors", save(TestWorkbooks.of(book -> {
            sheet(book, "new", "fox");
            sheet(book, "old", "hen");
            book.setSheetHidden(1, true);
        })));

        assertThat(run.column("term")).containsExactly("fox");
        assertThat(run.err()).contains("1 more ignored");
    }

    @Test
    void scoreKeepsTheEmptyRowsInsideTheTable() throws IOException {
        String pair = "<c t='str'><v>fox</v></c><c t='str'><v>fox</v></c></row>";
        Path file =
                save(TestWorkbooks.of(HEADER + "<row>" + pair + "<row r='4'>" + pair + "<row r='9'><c s='0'/></row>"));

        assertThat(docsim("score", file, "--text-column", "text,b").column("alignment"))
                .containsExactly("1.000000", "", "1.000000");
    }
}
