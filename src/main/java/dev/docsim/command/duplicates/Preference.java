package dev.docsim.command.duplicates;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Utf8Order;
import dev.docsim.input.Input;
import dev.docsim.input.TextColumnProfile;
import dev.docsim.input.table.ColumnType;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which of two copies stays: the longer text, or the one that comes first by a column. An empty cell comes last.
 *
 * @param column null for the longer text. Otherwise it must be each document's last cell
 * @param type the column's
 * @param numeric whether a column of the type {@code TEXT} holds numbers, such as {@code 007} or {@code 1,200.00}
 */
public record Preference(@Nullable String column, boolean descending, ColumnType type, boolean numeric)
        implements Serializable {
    private static final Pattern COLUMN_AND_DIRECTION = Pattern.compile("(?is)\\s*(\\S.*?)(?:\\s+(asc|desc))?\\s*");

    static @Nullable Preference parse(String text) {
        if (text.strip().equalsIgnoreCase("longest")) {
            return new Preference(null, true, ColumnType.LONG, false);
        }
        Matcher parts = COLUMN_AND_DIRECTION.matcher(text);
        return parts.matches()
                ? new Preference(parts.group(1), "desc".equalsIgnoreCase(parts.group(2)), ColumnType.TEXT, false)
                : null;
    }

    List<String> columns() {
        return column == null ? List.of() : List.of(column);
    }

    /** With the type that the column has in this input. Refuses values that could only be compared as text. */
    Preference typedBy(Input input, String idColumn) {
        if (column == null) {
            return this;
        }
        ColumnType columnType = input.typeOf().apply(column);
        if (columnType != ColumnType.TEXT) {
            return new Preference(column, descending, columnType, false);
        }
        TextColumnProfile profile = TextColumnProfile.compute(input, column, 0);
        if (!column.equalsIgnoreCase(idColumn)) {
            profile.checkComparable(Duplicates.PREFER);
        }
        return new Preference(column, descending, columnType, profile.hasOnlyNumbers());
    }

    @Nullable
    Object valueOf(AnalyzedPart part, int position) {
        if (column == null) {
            return (long) part.analyses().characters(part.rows()[position]);
        }
        List<String> cells = part.infos().cells(position);
        String cell = cells.get(cells.size() - 1).strip();
        return numeric && !cell.isEmpty() ? TextColumnProfile.parseNumber(cell) : type.parse(cell);
    }

    /** Negative if the first value is preferred. */
    @SuppressWarnings("unchecked") // Both are values of one type.
    int compare(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a == null, b == null);
        }
        int ascending =
                a instanceof String text ? Utf8Order.compare(text, (String) b) : ((Comparable<Object>) a).compareTo(b);
        return descending ? -ascending : ascending;
    }
}
