package dev.docsim.input.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.docsim.UserError;
import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.document.Decoding;
import dev.docsim.input.document.ExcelCell;
import dev.docsim.input.document.SheetHandler;
import dev.docsim.input.document.Workbooks;
import dev.docsim.input.file.SkipReason;
import dev.docsim.input.file.SourceLocation;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An Excel workbook. Every visible sheet that has the text column is a part of the table, and any other is ignored. */
final class ExcelRows implements RowReader {
    private final Deque<Row> rows = new ArrayDeque<>();
    private final Set<String> firstCells = new LinkedHashSet<>();
    private final ColumnSelection columns;
    private final @Nullable List<String> givenNames;
    private boolean foundHeader;

    ExcelRows(String file, Decoding.Bytes bytes, ColumnSelection columns, @Nullable List<String> givenNames)
            throws IOException {
        this.columns = columns;
        this.givenNames = givenNames;
        List<Sheet> sheets = new ArrayList<>();
        try (InputStream in = bytes.open()) {
            Workbooks.read(in, (name, hidden) -> {
                sheets.add(new Sheet(file + " [" + name + "]", hidden));
                return sheets.get(sheets.size() - 1);
            });
        }
        if (!foundHeader && !columns.texts().isEmpty()) {
            String column = columns.texts().get(0);
            String advice = columns.textOption() + ", or if it has no header, name its columns with --columns";
            throw rows.isEmpty()
                    ? ColumnSelection.missing(file, column, firstCells, advice)
                    : new UserError(rows.getFirst().location() + " is hidden, and no visible sheet has the column '"
                            + column + "'. Unhide it, or name another with " + columns.textOption() + ".");
        }
        for (Sheet sheet : sheets) {
            if (sheet.header == null && sheet.hasContent && !sheet.hidden) {
                SkipReason reason = SkipReason.ignored(
                        "a sheet without the column '" + columns.texts().get(0) + "'");
                rows.add(Row.skipped(new SourceLocation(sheet.name, 0), reason));
            }
        }
    }

    @Override
    public @Nullable Row next() {
        return rows.poll();
    }

    @Override
    public long position() {
        return 0;
    }

    @Override
    public void close() {}

    private final class Sheet implements SheetHandler {
        private final String name;
        private final boolean hidden;
        private @Nullable Header header;
        private boolean ignored;
        private boolean hasContent;
        private int declaredWidth;
        private long lastFilledRow;

        Sheet(String name, boolean hidden) {
            this.name = name;
            this.hidden = hidden;
        }

        @Override
        public void row(long number, List<ExcelCell> cells) {
            if (header == null && !ignored) {
                List<String> texts = cells.stream().map(ExcelCell::text).toList();
                hasContent |= !texts.stream().allMatch(String::isBlank);
                boolean isData =
                        columns.texts().isEmpty() || (givenNames != null && !Header.isOwnHeader(texts, columns));
                lookForHeader(isData ? requireNonNullElse(givenNames, ColumnSelection.numbered(texts.size())) : texts);
                lastFilledRow = isData ? number - 1 : number;
                if (!isData) {
                    return;
                }
            }
            if (header != null) {
                int width = countRequestedCells(cells);
                header = width > header.width() ? header.widen(name, width, columns) : header;
                addRow(header, new SourceLocation(name, number), cells);
            }
        }

        /** Counts the cells up to the last one beyond the header that has a value and is requested; 0 if none is. */
        private int countRequestedCells(List<ExcelCell> cells) {
            for (int count = cells.size(); count > declaredWidth; count--) {
                if (!cells.get(count - 1).text().isBlank() && columns.wants("column_" + count)) {
                    return count;
                }
            }
            return 0;
        }

        private void lookForHeader(List<String> cells) {
            boolean isHeader = columns.texts().isEmpty()
                    || (ColumnSelection.indexOf(cells, columns.texts().get(0)) >= 0
                            && !Header.looksLikeData(cells, firstCells));
            if (isHeader && hidden) {
                rows.add(Row.skipped(new SourceLocation(name, 0), SkipReason.ignored("a hidden sheet")));
                ignored = true;
            } else if (isHeader) {
                header = new Header(name, cells, columns);
                declaredWidth = header.width();
                foundHeader = true;
            } else if (firstCells.size() < 2 && !hidden) {
                cells.stream().filter(cell -> !cell.isBlank()).forEach(firstCells::add);
            }
        }

        private void addRow(Header sheetHeader, SourceLocation location, List<ExcelCell> all) {
            List<ExcelCell> cells = IntStream.range(0, sheetHeader.width())
                    .mapToObj(i -> i < all.size() ? all.get(i) : ExcelCell.EMPTY)
                    .toList();
            boolean uncalculated = IntStream.range(0, cells.size())
                    .anyMatch(i -> sheetHeader.wants(i) && cells.get(i).equals(ExcelCell.UNCALCULATED));
            if (!uncalculated
                    && cells.stream()
                            .limit(declaredWidth)
                            .allMatch(cell -> cell.text().isBlank())) {
                if (columns.originals() && countRequestedCells(all) > 0) {
                    rows.add(Row.skipped(location, SkipReason.ignored("a row with values only beyond the header")));
                }
                return;
            }
            // Only now is it known that these empty rows are inside the table, and not formatting below it.
            for (long empty = lastFilledRow + 1; columns.emptyRows() && empty < location.line(); empty++) {
                rows.add(sheetHeader.emptyRow(new SourceLocation(name, empty)));
            }
            lastFilledRow = location.line();
            if (uncalculated) {
                String fault = "a formula's result is not in the file; open it in a spreadsheet and save it";
                rows.add(Row.broken(location, fault));
                return;
            }
            String[] texts = cells.stream().map(ExcelCell::text).toArray(String[]::new);
            List<DeclaredType> types = cells.stream().map(ExcelCell::type).toList();
            rows.add(requireNonNull(sheetHeader.row(location, texts, types)));
        }
    }
}
