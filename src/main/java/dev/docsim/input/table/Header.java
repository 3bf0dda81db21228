package dev.docsim.input.table;

import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.file.SourceLocation;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/** A table's header row, which makes rows of the cells below it. */
final class Header {
    private final List<String> names;
    private final boolean[] wanted;
    private final boolean keepsEmptyRows;

    /** The number of columns up to the last named one. Spreadsheets pad rows with empty cells beyond it. */
    private final int width;

    Header(String file, List<String> cells, ColumnSelection columns) {
        width = lengthWithoutTrailingBlanks(cells.toArray(String[]::new));
        List<String> stripped =
                cells.stream().map(name -> name.replace('\u00A0', ' ').strip()).toList();
        // Columns are found by name, so each unnamed one after the first is given a name.
        names = IntStream.range(0, width)
                .mapToObj(i ->
                        stripped.get(i).isEmpty() && stripped.indexOf("") < i ? "column_" + (i + 1) : stripped.get(i))
                .toList();
        columns.check(file, names);
        keepsEmptyRows = columns.emptyRows();
        wanted = new boolean[width];
        for (int i = 0; i < width; i++) {
            wanted[i] = columns.wants(names.get(i));
        }
    }

    /** Whether a row that has the text column's name is data below another header: as wide as it, and with a number. */
    static boolean looksLikeData(List<String> cells, Collection<String> above) {
        return above.size() > 1
                && above.size() == cells.size()
                && cells.stream().anyMatch(cell -> cell.matches("\\W*\\p{Alpha}?\\d+\\W*"));
    }

    /** Whether a file's first row is a header after all, although {@code --columns} was given, as for another input. */
    static boolean isOwnHeader(List<String> firstRow, ColumnSelection columns) {
        return ColumnSelection.indexOf(firstRow, columns.texts().get(0)) >= 0 && !looksLikeData(firstRow, firstRow);
    }

    /** Returns a header of {@code newWidth} columns, whose added ones are named by their numbers. */
    Header widen(String file, int newWidth, ColumnSelection columns) {
        return new Header(
                file, ListUtils.union(names, ColumnSelection.numbered(newWidth).subList(width, newWidth)), columns);
    }

    int width() {
        return width;
    }

    boolean wants(int column) {
        return wanted[column];
    }

    /** The row, or null for an empty one that is not kept. The {@code types} are as in {@link Row}. */
    @Nullable
    Row row(SourceLocation location, String[] cells, List<DeclaredType> types) {
        int filled = lengthWithoutTrailingBlanks(cells);
        if (filled == 0) {
            boolean blankLine = cells.length < 2;
            return keepsEmptyRows && !blankLine ? emptyRow(location) : null;
        }
        if (cells.length < width || filled > width) {
            String found = cells.length == 1 ? "1 cell" : cells.length + " cells";
            return Row.broken(
                    location,
                    "it has " + found + " where the header has " + width
                            + "; quote any cell that holds the delimiter or a line break, or name the file's own "
                            + "--quote or --escape"
                            + (width == 1 ? ", or use --input-format lines" : ""));
        }
        String[] wantedCells = new String[width];
        Arrays.setAll(wantedCells, i -> wanted[i] ? cells[i] : "");
        return Row.of(location, names, Arrays.asList(wantedCells), types);
    }

    private static int lengthWithoutTrailingBlanks(String[] cells) {
        int length = cells.length;
        while (length > 0 && cells[length - 1].isBlank()) {
            length--;
        }
        return length;
    }

    Row emptyRow(SourceLocation location) {
        return Row.untyped(location, names, Collections.nCopies(width, ""));
    }
}
