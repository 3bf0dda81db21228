package dev.docsim.result;

import dev.docsim.input.table.CellType;
import dev.docsim.input.table.ColumnType;
import dev.docsim.input.table.KeptColumn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A result's column.
 *
 * @param content the type of a {@code CELL} or {@code LITERAL} column, for the formats that have types
 * @param origin the input's column that its cells come from, if any
 */
public record Column(String name, Type type, CellType content, KeptColumn.@Nullable Origin origin)
        implements Serializable {
    /** Each has its method in {@link RowSink}. */
    public enum Type {
        TEXT,
        /** Text that is a JSON value, which JSON does not put in quotes. */
        LITERAL,
        /** Text that is an {@linkplain dev.docsim.input.table.Cell#encode encoded} value of an input. */
        CELL,
        INTEGER,
        SCORE,
        WEIGHT,
        NUMBER
    }

    public Column(String name, Type type, CellType content) {
        this(name, type, content, null);
    }

    public Column(String name, Type type) {
        this(name, type, CellType.TEXT);
    }

    /** Its cells are the texts {@code true} and {@code false}. */
    public static Column ofBooleans(String name) {
        return new Column(name, Type.LITERAL, CellType.of(ColumnType.BOOLEAN));
    }

    public static List<Column> of(Type type, List<String> names) {
        return names.stream().map(name -> new Column(name, type)).toList();
    }

    public static List<Column> texts(String... names) {
        return of(Type.TEXT, List.of(names));
    }

    public static List<Column> integers(String... names) {
        return of(Type.INTEGER, List.of(names));
    }

    public static List<Column> scores(List<String> names) {
        return of(Type.SCORE, names);
    }

    @SafeVarargs
    public static List<Column> concat(List<Column>... groups) {
        List<Column> all = new ArrayList<>();
        for (List<Column> group : groups) {
            all.addAll(group);
        }
        return all;
    }

    /** The result's own columns, followed by those kept from the input. */
    public static List<Column> withKept(List<Column> own, List<KeptColumn> kept) {
        return concat(own, carried(kept, own));
    }

    /** The input's columns, with {@code _input} appended where the result already has the name. */
    public static List<Column> carried(List<KeptColumn> kept, List<Column> beside) {
        Set<String> taken = new HashSet<>();
        beside.forEach(other -> taken.add(other.name().toLowerCase(Locale.ROOT)));
        List<Column> columns = new ArrayList<>();
        for (KeptColumn column : kept) {
            String free = column.name();
            while (!taken.add(free.toLowerCase(Locale.ROOT))) {
                free += "_input";
            }
            columns.add(new Column(free, Type.CELL, column.type(), column.origin()));
        }
        return columns;
    }
}
