package dev.docsim.input.table;

import dev.docsim.input.file.InputOptions;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of the input whose cells are carried into the result.
 *
 * @param absence if the input lacks the column, the message for when the other input does too; otherwise null
 * @param origin null if it was not read by this run
 */
public record KeptColumn(
        String name,
        CellType type,
        @Nullable String absence,
        @Nullable Origin origin) implements Serializable {
    /** A column of the input at this location. A library gives a result's copy of it the same type. */
    public record Origin(String location, String column) implements Serializable {}

    public KeptColumn(String name, CellType type) {
        this(name, type, null, null);
    }

    /** The {@code carried} columns of the input at {@code location}, which has those that are {@code present}. */
    public static List<KeptColumn> of(
            List<CarriedColumn> carried, List<CellType> types, String location, List<String> present) {
        return IntStream.range(0, carried.size())
                .mapToObj(i -> {
                    String name = carried.get(i).name();
                    if (ColumnSelection.indexOf(present, name) < 0) {
                        String option = InputOptions.KEEP_COLUMNS.toString();
                        return new KeptColumn(
                                name,
                                CellType.TEXT,
                                ColumnSelection.missing(location, name, present, option)
                                        .getMessage(),
                                null);
                    }
                    return new KeptColumn(name, types.get(i), null, new Origin(location, name));
                })
                .toList();
    }

    /** In the pattern, a star stands for the column's own name. */
    public static List<KeptColumn> renamed(List<KeptColumn> columns, String pattern) {
        return columns.stream()
                .map(column -> new KeptColumn(pattern.replace("*", column.name), column.type, null, column.origin))
                .toList();
    }
}
