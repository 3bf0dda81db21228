package dev.docsim.input.table;

import dev.docsim.input.document.DeclaredType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.JulianFields;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveStringifier;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Turns the values of a Parquet record into text that loses nothing. */
public final class ParquetValues {
    private static final DateTimeFormatter TO_SECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.", Locale.ROOT);

    private ParquetValues() {}

    public static NestedValue of(Group record, int field) {
        int count = record.getFieldRepetitionCount(field);
        if (record.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
            return new NestedValue.Items(IntStream.range(0, count)
                    .mapToObj(i -> single(record, field, i))
                    .toList());
        }
        return count == 0 ? NestedValue.Scalar.NULL : single(record, field, 0);
    }

    /** A list of floats or doubles in the usual layout, with NaN for a null item. Null for any other value. */
    static float @Nullable [] numbers(Group record, int field) {
        Type type = record.getType().getType(field);
        if (!(type.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation)
                || record.getFieldRepetitionCount(field) == 0
                || !(type.asGroupType().getType(0) instanceof GroupType wrapper)
                || !(wrapper.getType(0) instanceof PrimitiveType item)
                || item.getLogicalTypeAnnotation() != null
                || declaredType(item) != DeclaredType.FLOATING) {
            return null;
        }
        boolean floats = item.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT;
        Group list = record.getGroup(field, 0);
        float[] numbers = new float[list.getFieldRepetitionCount(0)];
        for (int i = 0; i < numbers.length; i++) {
            Group element = list.getGroup(0, i);
            if (element.getFieldRepetitionCount(0) == 0) {
                numbers[i] = Float.NaN;
            } else {
                numbers[i] = floats ? element.getFloat(0, 0) : (float) element.getDouble(0, 0);
            }
        }
        return numbers;
    }

    private static NestedValue single(Group record, int field, int index) {
        Type type = record.getType().getType(field);
        if (type.isPrimitive()) {
            return new NestedValue.Scalar(text(record, field, index), declaredType(type.asPrimitiveType()));
        }
        Group group = record.getGroup(field, index);
        if (ParquetTypes.isList(type) || ParquetTypes.isElementWrapper(record.getType(), type)) {
            return of(group, 0);
        }
        Map<String, NestedValue> fields = new LinkedHashMap<>();
        if (ParquetTypes.isMap(type)) {
            for (int i = 0; i < group.getFieldRepetitionCount(0); i++) {
                Group entry = group.getGroup(0, i);
                fields.put(of(entry, 0).toText(), of(entry, 1));
            }
        } else {
            IntStream.range(0, group.getType().getFieldCount())
                    .forEach(i -> fields.put(group.getType().getFieldName(i), of(group, i)));
        }
        return new NestedValue.Fields(fields);
    }

    private static DeclaredType declaredType(PrimitiveType type) {
        LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
        if (ParquetTypes.isString(type) || annotation instanceof UUIDLogicalTypeAnnotation) {
            return DeclaredType.TEXT;
        }
        if (annotation instanceof DecimalLogicalTypeAnnotation) {
            return DeclaredType.NONE;
        }
        return switch (type.getPrimitiveTypeName()) {
            case FLOAT, DOUBLE -> DeclaredType.FLOATING;
            case BINARY, FIXED_LEN_BYTE_ARRAY ->
                annotation instanceof Float16LogicalTypeAnnotation ? DeclaredType.FLOATING : DeclaredType.BINARY;
            case BOOLEAN, INT32, INT64, INT96 -> DeclaredType.NONE;
        };
    }

    /** One value of a field that is not nested. */
    private static String text(Group group, int field, int index) {
        PrimitiveType primitive = group.getType().getType(field).asPrimitiveType();
        LogicalTypeAnnotation annotation = primitive.getLogicalTypeAnnotation();
        PrimitiveStringifier format = primitive.stringifier();
        return switch (primitive.getPrimitiveTypeName()) {
            case INT32 ->
                annotation instanceof DateLogicalTypeAnnotation
                        ? LocalDate.ofEpochDay(group.getInteger(field, index)).toString()
                        : format.stringify(group.getInteger(field, index));
            case INT64 ->
                annotation instanceof TimestampLogicalTypeAnnotation timestamp
                        ? formatTimestamp(group.getLong(field, index), timestamp)
                        : format.stringify(group.getLong(field, index));
            case INT96 -> timestamp(NanoTime.fromBinary(group.getInt96(field, index)));
            case BOOLEAN, FLOAT, DOUBLE -> group.getValueToString(field, index);
            case BINARY, FIXED_LEN_BYTE_ARRAY ->
                declaredType(primitive) == DeclaredType.BINARY
                        ? Base64.getEncoder()
                                .encodeToString(group.getBinary(field, index).getBytes())
                        : format.stringify(group.getBinary(field, index));
        };
    }

    /** Formats in ISO 8601, with all the digits of the unit, so that any timestamp can be parsed back. */
    private static String formatTimestamp(long units, TimestampLogicalTypeAnnotation type) {
        long unitsPerSecond = switch (type.getUnit()) {
            case MILLIS -> 1000;
            case MICROS -> 1_000_000;
            case NANOS -> 1_000_000_000;
        };
        return TO_SECONDS.format(LocalDateTime.ofEpochSecond(Math.floorDiv(units, unitsPerSecond), 0, ZoneOffset.UTC))
                + Long.toString(unitsPerSecond + Math.floorMod(units, unitsPerSecond))
                        .substring(1)
                + (type.isAdjustedToUTC() ? "+0000" : "");
    }

    /** Spark's default form of a timestamp. */
    private static String timestamp(NanoTime time) {
        return LocalDate.EPOCH
                .with(JulianFields.JULIAN_DAY, time.getJulianDay())
                .atStartOfDay(ZoneOffset.UTC)
                .plusNanos(time.getTimeOfDayNanos())
                .toInstant()
                .toString();
    }
}
