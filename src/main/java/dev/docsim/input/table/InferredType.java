package dev.docsim.input.table;

import dev.docsim.input.table.NestedValue.Fields;
import dev.docsim.input.table.NestedValue.Items;
import dev.docsim.input.table.NestedValue.Scalar;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that holds all of a column's values exactly. Values of mixed types are text. */
final class InferredType implements Serializable {
    /** Objects with more distinct keys are no structs, and stay JSON text. */
    private static final int MAX_FIELDS = 1000;

    private final Set<ColumnType> scalarTypes = EnumSet.allOf(ColumnType.class);
    private boolean hasScalars;
    private @Nullable InferredType element;
    private @Nullable Map<String, InferredType> fields;

    void add(NestedValue value) {
        if (value instanceof Items list) {
            list.items().forEach(getOrCreateElement()::add);
        } else if (value instanceof Fields object) {
            getOrCreateFields();
            object.fields().forEach((name, item) -> getOrCreateField(name).add(item));
        } else if (value instanceof Scalar scalar && !scalar.isNull()) {
            hasScalars = true;
            scalarTypes.removeIf(type -> !type.holdsExactly(scalar.text(), scalar.type()));
        }
    }

    void addAll(InferredType other) {
        hasScalars |= other.hasScalars;
        scalarTypes.retainAll(other.scalarTypes);
        if (other.element != null) {
            getOrCreateElement().addAll(other.element);
        }
        if (other.fields != null) {
            getOrCreateFields();
            other.fields.forEach((name, field) -> getOrCreateField(name).addAll(field));
        }
    }

    private InferredType getOrCreateElement() {
        element = element == null ? new InferredType() : element;
        return element;
    }

    private Map<String, InferredType> getOrCreateFields() {
        fields = fields == null ? new LinkedHashMap<>() : fields;
        return fields;
    }

    private InferredType getOrCreateField(String name) {
        Map<String, InferredType> types = getOrCreateFields();
        return types.size() > MAX_FIELDS ? new InferredType() : types.computeIfAbsent(name, key -> new InferredType());
    }

    CellType toCellType() {
        return element == null && fields == null
                ? CellType.of(ColumnType.firstOf(scalarTypes))
                : CellType.of(toParquetField("value"));
    }

    private Type toParquetField(String name) {
        if (element == null && fields == null) {
            return ParquetTypes.createField(name, ColumnType.firstOf(scalarTypes));
        }
        if (!hasScalars && element != null && fields == null) {
            return ParquetTypes.createList(name, element.toParquetField(name));
        }
        if (!hasScalars && element == null && fields != null && !fields.isEmpty() && fields.size() <= MAX_FIELDS) {
            return ParquetTypes.createStruct(
                    name,
                    fields.entrySet().stream()
                            .map(field -> field.getValue().toParquetField(field.getKey()))
                            .toList());
        }
        return ParquetTypes.createField(name, ColumnType.TEXT);
    }
}
