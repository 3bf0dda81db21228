package dev.docsim.input.document;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Makes Excel files, also in forms that POI would not write. */
public final class TestWorkbooks {
    private TestWorkbooks() {}

    public static byte[] of(Consumer<XSSFWorkbook> fill) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (XSSFWorkbook book = new XSSFWorkbook()) {
            fill.accept(book);
            book.write(bytes);
        }
        return bytes.toByteArray();
    }

    /** One sheet with these rows, in the file format's own XML. */
    public static byte[] of(String rows) throws IOException {
        return Documents.rewritten(
                of(XSSFWorkbook::createSheet),
                "xl/worksheets/sheet1.xml",
                xml -> xml.replace("<sheetData/>", "<sheetData>" + rows + "</sheetData>"));
    }
}
