package dev.docsim.input.document;

import dev.docsim.input.file.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Reads {@code .xlsx} and {@code .xls} workbooks, telling them apart by content and not by extension. */
public final class Workbooks {
    private Workbooks() {}

    static boolean isWorkbook(byte[] start) {
        return FileMagic.valueOf(start) == FileMagic.OLE2 || FileMagic.valueOf(start) == FileMagic.OOXML;
    }

    public static void read(InputStream bytes, SheetHandler.Factory handlers) throws IOException {
        InputStream in = FileMagic.prepareToCheckMagic(bytes);
        switch (FileMagic.valueOf(in)) {
            case OOXML -> XlsxReader.read(in, handlers);
            case OLE2 -> readXls(in, handlers);
            default ->
                throw new IOException(
                        "it is no Excel workbook; save it as one, or if it is text, add --input-format csv");
        }
    }

    /** The cells of the visible sheets, as one document. */
    static String text(byte[] file) throws IOException {
        StringBuilder text = new StringBuilder();
        read(new ByteArrayInputStream(file), (name, hidden) -> (number, cells) -> {
            for (int i = 0; !hidden && i < cells.size(); i++) {
                text.append(cells.get(i).text()).append(i + 1 < cells.size() ? '\t' : '\n');
                if (text.length() > Limits.MAX_DOCUMENT_SIZE) {
                    throw new IllegalArgumentException(Limits.TOO_LARGE);
                }
            }
        });
        return text.toString();
    }

    private static void readXls(InputStream in, SheetHandler.Factory handlers) throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook(in)) {
            boolean from1904 = book.getInternalWorkbook().isUsing1904DateWindowing();
            for (Sheet sheet : book) {
                boolean hidden = book.getSheetVisibility(book.getSheetIndex(sheet)) != SheetVisibility.VISIBLE;
                SheetHandler handler = handlers.forSheet(sheet.getSheetName(), hidden);
                for (Row row : sheet) {
                    List<ExcelCell> cells = IntStream.range(0, row.getLastCellNum())
                            .mapToObj(column -> value(row.getCell(column), from1904))
                            .toList();
                    handler.row(row.getRowNum() + 1L, cells);
                }
            }
        }
    }

    private static ExcelCell value(@Nullable Cell cell, boolean from1904) {
        if (cell == null) {
            return ExcelCell.EMPTY;
        }
        CellType type = cell.getCellType();
        return switch (type == CellType.FORMULA ? cell.getCachedFormulaResultType() : type) {
            case STRING -> ExcelCell.ofText(cell.getStringCellValue());
            case NUMERIC -> ExcelCell.ofNumber(cell.getNumericCellValue(), cell.getCellStyle(), from1904);
            case BOOLEAN -> ExcelCell.ofBoolean(cell.getBooleanCellValue());
            default -> ExcelCell.EMPTY;
        };
    }
}
