package dev.docsim.input.table;

import static java.util.stream.Collectors.joining;

import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.document.DecodingReport;
import dev.docsim.input.file.SourceLocation;
import dev.docsim.input.table.NestedValue.Fields;
import dev.docsim.input.table.NestedValue.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the cells of rows whose fields may be nested, one row after another. Not thread-safe. */
final class RowBuilder {
    private final ColumnSelection columns;
    private final List<String> names = new ArrayList<>();
    private final List<DeclaredType> types = new ArrayList<>();
    private List<String> cells = new ArrayList<>();
    private final Map<String, float[]> vectors = new HashMap<>();
    private final Map<String, Cell> values = new HashMap<>();
    private final List<String> pathColumns = new ArrayList<>();
    private @Nullable String fault;

    /** Rows with the same columns share these lists. */
    private List<String> lastNames = List.of();

    private List<DeclaredType> lastTypes = List.of();

    private RowSchema lastSchema;

    /** The {@code parquetSchema} is as in {@link RowSchema}. */
    RowBuilder(ColumnSelection columns, String parquetSchema) {
        lastSchema = new RowSchema(parquetSchema, List.of());
        this.columns = columns;
    }

    /** Starts a row. */
    void clear() {
        names.clear();
        types.clear();
        vectors.clear();
        values.clear();
        pathColumns.clear();
        cells = new ArrayList<>(lastNames.size());
        fault = null;
    }

    void add(String name, String cell, DeclaredType type) {
        if (names.contains(name) && columns.wants(name)) {
            fault = "it has '" + name + "' twice";
        }
        names.add(name);
        cells.add(cell);
        types.add(type);
    }

    /** Adds a field of a typed file, whether it is nested or not. */
    void addValue(String name, NestedValue value, Supplier<String> asKeptCell) {
        if (value instanceof Scalar scalar) {
            add(name, scalar.toCellText(), scalar.type());
            if (scalar.type() == DeclaredType.BINARY && columns.mayCarry(name)) {
                values.put(name, Cell.of(scalar));
            }
        } else {
            addNested(name, value, asKeptCell);
        }
    }

    void addVector(String name, float[] numbers) {
        add(name, "", DeclaredType.NONE);
        vectors.put(name, numbers);
    }

    /**
     * Adds a nested field, and the wanted columns that are paths into it.
     *
     * @param asKeptCell the cell that docsim compares, where the field is not a text column
     */
    void addNested(String name, NestedValue value, Supplier<String> asKeptCell) {
        if (columns.isText(name)) {
            addSelected(name, value.select("").toList());
        } else {
            add(name, columns.wants(name) ? asKeptCell.get() : "", DeclaredType.TEXT);
        }
        if (columns.mayCarry(name)) {
            values.put(name, Cell.of(value));
        }
        for (String column : columns.inside(name)) {
            String path = ColumnSelection.pathBelow(name, column).orElseThrow();
            List<NestedValue> found = value.select(path).toList();
            if (!found.isEmpty()) {
                addSelected(column, found);
                pathColumns.add(column);
            }
            if (columns.mayCarry(column)) {
                values.put(column, Cell.of(value.project(path)));
            }
        }
    }

    private void addSelected(String column, List<NestedValue> selected) {
        boolean isText = columns.isText(column);
        for (NestedValue value : selected) {
            if (isText && value instanceof Fields object && !object.fields().isEmpty()) {
                fault = "its '" + column + "' holds objects, not text; name one of their fields with --text-column: "
                        + object.fields().keySet().stream()
                                .limit(10)
                                .map(field -> column + "." + field)
                                .collect(joining(", "));
            }
        }
        List<Scalar> scalars = selected.stream()
                .flatMap(NestedValue::scalars)
                .filter(scalar -> !scalar.text().isEmpty())
                .toList();
        String cell = scalars.stream().map(Scalar::toCellText).collect(joining(isText ? "\n" : ", "));
        add(column, cell, scalars.size() == 1 ? scalars.get(0).type() : DeclaredType.TEXT);
    }

    Row build(SourceLocation location) {
        if (fault != null) {
            return Row.broken(location, fault);
        }
        lastNames = names.equals(lastNames) ? lastNames : List.copyOf(names);
        lastTypes = types.equals(lastTypes) ? lastTypes : List.copyOf(types);
        if (!pathColumns.equals(lastSchema.pathColumns())) {
            lastSchema = new RowSchema(lastSchema.parquetSchema(), List.copyOf(pathColumns));
        }
        return new Row(
                location,
                lastNames,
                cells,
                lastTypes,
                DecodingReport.NONE,
                null,
                "",
                Map.copyOf(vectors),
                Map.copyOf(values),
                lastSchema);
    }
}
