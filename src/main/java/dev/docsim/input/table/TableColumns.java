package dev.docsim.input.table;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.parquet.schema.Type;

/**
 * The columns that a table's rows have. Names that differ only in case are one column, unless some row has two of them.
 */
final class TableColumns implements Serializable {
    private final Set<String> spellings = new LinkedHashSet<>();
    private final Set<String> fieldNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> caseSensitiveNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> parquetSchemas = new LinkedHashSet<>();

    void add(Row row) {
        Set<String> rowNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : row.names()) {
            spellings.add(name);
            if (!rowNames.add(name.strip())) {
                caseSensitiveNames.add(name.strip());
            }
            if (!row.schema().pathColumns().contains(name)) {
                fieldNames.add(name.strip());
            }
        }
        if (!row.schema().parquetSchema().isEmpty()) {
            parquetSchemas.add(row.schema().parquetSchema());
        }
    }

    void addAll(TableColumns other) {
        spellings.addAll(other.spellings);
        fieldNames.addAll(other.fieldNames);
        caseSensitiveNames.addAll(other.caseSensitiveNames);
        parquetSchemas.addAll(other.parquetSchemas);
    }

    /** Every column under its first spelling, in order of first appearance. */
    List<String> listNames() {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return spellings.stream()
                .filter(name -> seen.add(name.strip()) || caseSensitiveNames.contains(name.strip()))
                .toList();
    }

    /** The columns that are no paths into a nested field. */
    List<String> listFieldNames() {
        return listNames().stream()
                .filter(name -> fieldNames.contains(name.strip()))
                .toList();
    }

    /** The columns that differ from another one only in case. */
    List<String> listCaseSensitiveNames() {
        return spellings.stream()
                .filter(name -> caseSensitiveNames.contains(name.strip()))
                .toList();
    }

    /** Returns the type that the schemas declare for each of {@code columns}; empty if none does or they conflict. */
    List<Optional<CellType>> findDeclaredTypes(List<String> columns) {
        List<Type> schemas = new ArrayList<>();
        parquetSchemas.forEach(schema -> schemas.add(ParquetTypes.decode(schema)));
        return columns.stream().map(column -> findDeclaredType(schemas, column)).toList();
    }

    private static Optional<CellType> findDeclaredType(List<Type> schemas, String column) {
        List<Type> types = schemas.stream()
                .flatMap(schema -> column.isEmpty()
                        ? schema.asGroupType().getFields().stream()
                                .filter(field -> field.getName().isEmpty())
                        : ParquetTypes.project(schema, column).stream())
                .map(type -> ParquetTypes.normalize(type, "value"))
                .toList();
        Optional<Type> merged = types.stream().findFirst();
        for (Type type : types) {
            merged = merged.map(previous -> ParquetTypes.merge(previous, type));
        }
        return merged.map(CellType::of);
    }
}
