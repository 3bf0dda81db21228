package dev.docsim.output.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.engine.Storage;
import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.table.Cell;
import dev.docsim.input.table.ColumnType;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.hadoop.fs.Path;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.streaming.SXSSFCell;
import org.apache.poi.xssf.streaming.SXSSFRow;
import org.apache.poi.xssf.streaming.SXSSFSheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.jspecify.annotations.Nullable;

/** An Excel workbook of one sheet. Texts are string cells, and so never formulas. Its parts are CSV. */
record ExcelFile(List<Column> columns) implements PartFormat<Rows> {
    static final int MAX_ROWS = SpreadsheetVersion.EXCEL2007.getMaxRows() - 1;
    private static final int MAX_TEXT = SpreadsheetVersion.EXCEL2007.getMaxTextLength();

    /** Excel keeps 15 digits of a number. */
    private static final long MAX_INTEGER = 999_999_999_999_999L;

    private static final int MAX_WIDTH = 60;

    /** What XML cannot hold, and text that looks like Excel's escape for it. */
    private static final Pattern TO_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

    @Override
    public String extension() {
        return Format.CSV.toString();
    }

    @Override
    public long writePart(Storage storage, Path part, boolean withHeader, Iterator<Rows> batches) throws IOException {
        // As text columns, so that cells stay encoded.
        List<Column> encoded =
                Column.of(Column.Type.TEXT, columns.stream().map(Column::name).toList());
        return Format.CSV.of(encoded, CsvWriter.Escaping.QUOTES).writePart(storage, part, false, batches);
    }

    @Override
    public Path join(Storage storage, List<Path> parts, Path whole) throws IOException {
        try (SXSSFWorkbook book = new SXSSFWorkbook();
                OutputStream out = storage.fileSystem(whole).create(whole)) {
            SheetWriter sheet = new SheetWriter(book, columns);
            for (Path part : parts) {
                try (CSVParser records = CSVParser.parse(storage.open(part), UTF_8, CSVFormat.RFC4180)) {
                    records.forEach(record -> sheet.add(record.values()));
                }
            }
            sheet.finish();
            book.write(out);
        }
        return whole;
    }

    private static final class SheetWriter {
        private final List<Column> columns;
        private final SXSSFSheet sheet;
        private final CellStyle text;
        private final CellStyle date;
        private final CellStyle time;
        private final CellStyle score;
        private final int[] widths;
        private int rows;

        SheetWriter(SXSSFWorkbook book, List<Column> columns) {
            this.columns = columns;
            sheet = book.createSheet("docsim");
            // With the format "text", a cell does not become a formula or a number when someone edits it.
            text = style(book, "@");
            date = style(book, "yyyy-mm-dd");
            time = style(book, "yyyy-mm-dd hh:mm:ss");
            score = style(book, "0.000000");
            Font bold = book.createFont();
            bold.setBold(true);
            CellStyle heading = style(book, "@");
            heading.setFont(bold);
            SXSSFRow header = sheet.createRow(rows++);
            for (int i = 0; i < columns.size(); i++) {
                setText(header.createCell(i), columns.get(i).name());
                header.getCell(i).setCellStyle(heading);
            }
            widths = columns.stream()
                    .mapToInt(column -> column.name().length() + 2)
                    .toArray();
        }

        private static CellStyle style(SXSSFWorkbook book, String format) {
            CellStyle style = book.createCellStyle();
            style.setDataFormat(book.createDataFormat().getFormat(format));
            return style;
        }

        void add(String[] cells) {
            SXSSFRow row = sheet.createRow(rows++);
            for (int i = 0; i < cells.length; i++) {
                Cell value = columns.get(i).type() == Column.Type.CELL ? Cell.decode(cells[i]) : Cell.ofText(cells[i]);
                if (!value.text().isEmpty()) {
                    set(row.createCell(i), columns.get(i), value);
                    widths[i] = Math.max(widths[i], value.text().length());
                }
            }
        }

        /** Returns the typed value of {@code content}, or its text if no type of Excel holds it exactly. */
        private static @Nullable Object parse(Cell content, ColumnType columnType) {
            List<ColumnType> candidates = switch (content.kind()) {
                case TEXT -> List.of(columnType);
                case LITERAL -> List.of(ColumnType.BOOLEAN, ColumnType.LONG, ColumnType.DOUBLE);
                case QUOTED -> List.of(ColumnType.DATE, ColumnType.TIMESTAMP);
                case NULL, NULL_MARKER -> List.of();
            };
            return candidates.stream()
                    .filter(type -> type.holdsExactly(content.text(), DeclaredType.NONE))
                    .findFirst()
                    .orElse(ColumnType.TEXT)
                    .parse(content.text());
        }

        private void set(SXSSFCell cell, Column column, Cell content) {
            Object value = switch (column.type()) {
                case TEXT, LITERAL, CELL -> parse(content, column.content().scalarType());
                case INTEGER, SCORE, WEIGHT, NUMBER -> Double.valueOf(content.text());
            };
            if (value instanceof Boolean flag) {
                cell.setCellValue(flag);
            } else if (value instanceof Long number && Math.abs((double) number) <= MAX_INTEGER) {
                cell.setCellValue(number.doubleValue());
            } else if (value instanceof Double number && Double.isFinite(number)) {
                cell.setCellValue(number);
                cell.setCellStyle(column.type() == Column.Type.SCORE ? score : null);
            } else if (value instanceof LocalDate day && day.getYear() >= 1900) {
                cell.setCellValue(day);
                cell.setCellStyle(date);
            } else if (value instanceof Instant instant
                    && instant.equals(instant.truncatedTo(ChronoUnit.MILLIS))
                    && instant.atZone(ZoneOffset.UTC).getYear() >= 1900) {
                cell.setCellValue(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
                cell.setCellStyle(time);
            } else {
                setText(cell, content.text());
            }
        }

        private void setText(SXSSFCell cell, String value) {
            String escaped = TO_ESCAPE
                    .matcher(value)
                    .replaceAll(found -> String.format(
                            Locale.ROOT, "_x%04X_", (int) found.group().charAt(0)));
            if (escaped.length() > MAX_TEXT) {
                throw new UserError(
                        "Row " + rows + " has " + Plural.number(value.length()) + " characters in the column '"
                                + columns.get(cell.getColumnIndex()).name() + "', and an Excel cell holds "
                                + Plural.number(MAX_TEXT)
                                + ". Write CSV or Parquet instead.");
            }
            cell.setCellValue(escaped);
            cell.setCellStyle(text);
        }

        void finish() {
            sheet.createFreezePane(0, 1);
            sheet.setAutoFilter(new CellRangeAddress(0, rows - 1, 0, columns.size() - 1));
            for (int i = 0; i < widths.length; i++) {
                // In 256ths of a character.
                sheet.setColumnWidth(i, 256 * (2 + Math.min(MAX_WIDTH, widths[i])));
            }
        }
    }
}
