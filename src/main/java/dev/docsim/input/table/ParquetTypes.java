package dev.docsim.input.table;

import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Parquet's types, which describe the carried columns of every input. In the normal form, every field but a map's key
 * is optional, and lists and maps have the standard three levels.
 */
public final class ParquetTypes {
    private static final int DECIMAL_DIGITS = 38;

    private ParquetTypes() {}

    static Type createField(String name, ColumnType type) {
        return switch (type) {
            case TEXT -> createPrimitive(name, BINARY, LogicalTypeAnnotation.stringType());
            case BOOLEAN -> createPrimitive(name, PrimitiveTypeName.BOOLEAN, null);
            case LONG -> createPrimitive(name, INT64, null);
            case DOUBLE -> createPrimitive(name, PrimitiveTypeName.DOUBLE, null);
            case BIG_INTEGER -> createDecimal(name, DECIMAL_DIGITS, 0);
            case DECIMAL -> createDecimal(name, DECIMAL_DIGITS, 18);
            case DATE -> createPrimitive(name, INT32, LogicalTypeAnnotation.dateType());
            case LOCAL_TIMESTAMP, TIMESTAMP ->
                createPrimitive(name, INT64, timestampType(type == ColumnType.TIMESTAMP, TimeUnit.MICROS));
        };
    }

    static Type createPrimitive(String name, PrimitiveTypeName type, @Nullable LogicalTypeAnnotation annotation) {
        return Types.optional(type).as(annotation).named(name);
    }

    /** Spark reads a decimal only in the narrowest physical type for its {@code precision}. */
    static Type createDecimal(String name, int precision, int scale) {
        PrimitiveTypeName integerType = precision <= 9 ? INT32 : INT64;
        return createPrimitive(name, precision <= 18 ? integerType : BINARY, decimalType(scale, precision));
    }

    static Type createList(String name, Type element) {
        return Types.optionalGroup()
                .as(LogicalTypeAnnotation.listType())
                .addField(new GroupType(Repetition.REPEATED, "list", normalize(element, "element")))
                .named(name);
    }

    static Type createMap(String name, Type key, Type value) {
        Type requiredKey = copyAs(normalize(key, "key"), "key", Repetition.REQUIRED);
        return Types.optionalGroup()
                .as(LogicalTypeAnnotation.mapType())
                .addField(new GroupType(Repetition.REPEATED, "key_value", requiredKey, normalize(value, "value")))
                .named(name);
    }

    static Type createStruct(String name, List<Type> fields) {
        return new GroupType(Repetition.OPTIONAL, name, fields);
    }

    public static boolean isString(Type type) {
        LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
        return annotation instanceof StringLogicalTypeAnnotation
                || annotation instanceof EnumLogicalTypeAnnotation
                || annotation instanceof JsonLogicalTypeAnnotation;
    }

    public static boolean isList(Type type) {
        return type.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation;
    }

    public static boolean isMap(Type type) {
        return type.getLogicalTypeAnnotation() instanceof MapLogicalTypeAnnotation
                || type.getLogicalTypeAnnotation() instanceof MapKeyValueTypeAnnotation;
    }

    /** Of a list in normal form, index 0 is the element. Of a map, 0 is the key and 1 the value. */
    public static Type getEntryField(Type listOrMap, int index) {
        return listOrMap.asGroupType().getType(0).asGroupType().getType(index);
    }

    /** Parquet wraps each list element in a group, except in the legacy layouts named "array" and "…_tuple". */
    static boolean isElementWrapper(GroupType parent, Type child) {
        return isList(parent)
                && child instanceof GroupType group
                && group.getFieldCount() == 1
                && !group.getName().equals("array")
                && !group.getName().endsWith("_tuple");
    }

    /** Returns the normal form of {@code field}, named {@code name}. */
    static Type normalize(Type field, String name) {
        if (field.isRepetition(Repetition.REPEATED)) {
            return createList(name, copyAs(field, name, Repetition.OPTIONAL));
        }
        if (!(field instanceof GroupType group)) {
            return field.asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96
                    ? createField(name, ColumnType.TIMESTAMP)
                    : copyAs(field, name, Repetition.OPTIONAL);
        }
        if (isList(group)) {
            return isElementWrapper(group, group.getType(0))
                    ? createList(name, getEntryField(group, 0))
                    : normalize(group.getType(0), name);
        }
        return isMap(group)
                ? createMap(name, getEntryField(group, 0), getEntryField(group, 1))
                : createStruct(
                        name,
                        group.getFields().stream()
                                .map(child -> normalize(child, child.getName()))
                                .toList());
    }

    private static Type copyAs(Type field, String name, Repetition repetition) {
        return field instanceof PrimitiveType primitive
                ? Types.primitive(primitive.getPrimitiveTypeName(), repetition)
                        .length(primitive.getTypeLength())
                        .as(field.getLogicalTypeAnnotation())
                        .named(name)
                : Types.buildGroup(repetition)
                        .as(field.getLogicalTypeAnnotation())
                        .addFields(field.asGroupType().getFields().toArray(Type[]::new))
                        .named(name);
    }

    /** Returns the type at a dotted {@code path} in a {@code type} in normal form, as {@link NestedValue#project}. */
    static Optional<Type> project(Type type, String path) {
        if (path.isEmpty() || type.isPrimitive()) {
            return Optional.of(type).filter(unused -> path.isEmpty());
        }
        if (isList(type)) {
            return project(getEntryField(type, 0), path).map(element -> createList(type.getName(), element));
        }
        if (isMap(type)) {
            // A key may contain dots, so a path into a map of nested values is ambiguous.
            return Optional.of(getEntryField(type, 1)).filter(value -> value.isPrimitive() || !path.contains("."));
        }
        List<Type> fields = type.asGroupType().getFields();
        int index = ColumnSelection.indexOf(fields.stream().map(Type::getName).toList(), path);
        return index >= 0
                ? Optional.of(fields.get(index))
                : fields.stream()
                        .flatMap(field ->
                                ColumnSelection.pathBelow(field.getName(), path)
                                        .flatMap(rest -> project(field, rest))
                                        .stream())
                        .findFirst();
    }

    /** Returns a type that holds the values of two types in normal form with equal names, or null if there is none. */
    static @Nullable Type merge(Type first, Type second) {
        if (first.equals(second) || isNullType(second)) {
            return first;
        }
        if (isNullType(first)) {
            return second;
        }
        if (first.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation left
                && second.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation right) {
            int scale = Math.max(left.getScale(), right.getScale());
            int digits = Math.max(left.getPrecision() - left.getScale(), right.getPrecision() - right.getScale());
            return createDecimal(first.getName(), digits + scale, scale);
        }
        if (first.isPrimitive()
                || second.isPrimitive()
                || isList(first) != isList(second)
                || isMap(first) != isMap(second)) {
            return null;
        }
        Map<String, Type> fields = new LinkedHashMap<>();
        first.asGroupType().getFields().forEach(field -> fields.put(field.getName(), field));
        for (Type field : second.asGroupType().getFields()) {
            if (fields.merge(field.getName(), field, ParquetTypes::merge) == null) {
                return null;
            }
        }
        return first.asGroupType().withNewFields(List.copyOf(fields.values()));
    }

    /** pyarrow gives this type to a column without a value. The Parquet library of Spark 4.0 has no class for it. */
    private static boolean isNullType(Type type) {
        return String.valueOf(type.getLogicalTypeAnnotation()).equals("UNKNOWN");
    }

    /** Encodes a schema as a file's footer in base64. Parquet's text form cannot hold every field name. */
    static String encode(List<Type> fields) {
        FileMetaData metadata = new FileMetaData(new MessageType("schema", fields), Map.of(), "");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(
                    new ParquetMetadataConverter().toParquetMetadata(1, new ParquetMetadata(metadata, List.of())),
                    bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    static MessageType decode(String encoded) {
        try {
            return new ParquetMetadataConverter()
                    .fromParquetMetadata(Util.readFileMetaData(
                            new ByteArrayInputStream(Base64.getDecoder().decode(encoded))))
                    .getFileMetaData()
                    .getSchema();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
