package dev.docsim.input.table;

import dev.docsim.UserError;
import dev.docsim.input.file.InputOptions;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a command reads. Names match whatever their case and the spaces around them.
 *
 * @param texts the text columns. The header is the row that names the first of them. If there are none, a header is a
 *     row like any other
 * @param textOption the option that names them
 * @param others the other columns to read; null for all
 * @param vectors further columns to read, whose cells are lists of numbers
 * @param emptyRows whether a row of empty cells is kept, for a result with one row per input row
 * @param originals whether rows are read whole, to be copied. Those of JSON get their {@link Row#original}
 */
public record ColumnSelection(
        List<String> texts,
        String textOption,
        @Nullable List<String> others,
        List<String> vectors,
        boolean emptyRows,
        boolean originals)
        implements Serializable {
    public ColumnSelection(List<String> texts, @Nullable List<String> others) {
        this(texts, InputOptions.TEXT_COLUMN.toString(), others, List.of(), false, false);
    }

    boolean wants(String name) {
        return mayCarry(name) || isText(name) || indexOf(vectors, name) >= 0;
    }

    /** Whether the column's values may be carried into an output. */
    boolean mayCarry(String name) {
        return originals || others == null || indexOf(others, name) >= 0;
    }

    /** Whether the field is wanted, or a path into it is. */
    boolean wantsAnyOf(String field) {
        return wants(field) || !inside(field).isEmpty();
    }

    /** Whether only the column's numbers are wanted, so that they need not be spelled out as a cell. */
    boolean isOnlyVector(String name) {
        return indexOf(vectors, name) >= 0 && !mayCarry(name);
    }

    /** The named columns that are paths into this field, as {@code meta.body} is into {@code meta}. */
    List<String> inside(String field) {
        return Stream.of(texts, vectors, others == null ? List.<String>of() : others)
                .flatMap(List::stream)
                .filter(column ->
                        pathBelow(field, column).filter(path -> !path.isEmpty()).isPresent())
                .distinct()
                .toList();
    }

    /** What is left of a dotted path below a field, if the path starts with it. */
    static Optional<String> pathBelow(String field, String path) {
        if (sameName(field, path)) {
            return Optional.of("");
        }
        return path.regionMatches(true, 0, field + ".", 0, field.length() + 1)
                ? Optional.of(path.substring(field.length() + 1))
                : Optional.empty();
    }

    /** Names for so many columns that are known only by their positions. */
    static List<String> numbered(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> "column_" + number)
                .toList();
    }

    boolean isText(String name) {
        return indexOf(texts, name) >= 0;
    }

    /** Where a column is among these names, preferring the exact spelling; -1 if it is absent. */
    public static int indexOf(List<String> names, String column) {
        int exact = names.indexOf(column);
        for (int i = 0; exact < 0 && i < names.size(); i++) {
            if (sameName(names.get(i), column)) {
                return i;
            }
        }
        return exact;
    }

    static boolean sameName(String name, String other) {
        return name.strip().equalsIgnoreCase(other.strip());
    }

    /** Refuses a header that lacks a text column, or has a wanted column twice. */
    void check(String file, List<String> header) {
        texts.forEach(text -> require(file, header, text, textOption));
        for (String name : header) {
            if (!name.isBlank() && wants(name) && Collections.frequency(header, name) > 1) {
                throw new UserError(file + " has two columns named '" + name + "'. Rename one of them.");
            }
        }
    }

    /** The same for a schema with nested fields. Whether a path into one leads anywhere shows only in the rows. */
    void checkWithPaths(String file, List<String> fields) {
        Stream<String> paths =
                fields.stream().flatMap(name -> inside(name).stream()).filter(path -> !fields.contains(path));
        check(file, Stream.concat(fields.stream(), paths).toList());
    }

    /** Refuses an input that lacks the column which an option names. */
    public static void require(String input, List<String> present, String column, String option) {
        if (indexOf(present, column) < 0) {
            throw missing(input, column, present, option);
        }
    }

    public static UserError missing(String input, String column, Collection<String> present, String option) {
        String list = StringUtils.abbreviate(String.join(", ", present), 300);
        return new UserError(input + " has no column '" + column + "'. It has: " + list + ". Name the right one with "
                + option + ".");
    }
}
