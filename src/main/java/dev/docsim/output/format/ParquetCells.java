package dev.docsim.output.format;

import static java.util.Objects.requireNonNull;

import dev.docsim.UserError;
import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.table.Cell;
import dev.docsim.input.table.ColumnType;
import dev.docsim.input.table.NestedValue;
import dev.docsim.input.table.NestedValue.Fields;
import dev.docsim.input.table.NestedValue.Items;
import dev.docsim.input.table.NestedValue.Scalar;
import dev.docsim.input.table.ParquetTypes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Writes cells as values of {@link ParquetTypes} in normal form. It is the inverse of {@code ParquetValues}. */
final class ParquetCells {
    private ParquetCells() {}

    /** Adds a {@code cell} that is not null to the field that {@code record} has started. */
    static void add(Cell cell, Type field, RecordConsumer record) {
        try {
            if (field instanceof PrimitiveType primitive) {
                addScalar(cell.text(), primitive, record);
            } else {
                addValue(NestedValue.parse(cell.text()), field, record);
            }
        } catch (ArithmeticException | DateTimeException | IllegalArgumentException e) {
            throw new UserError("The value '" + StringUtils.abbreviate(cell.text(), 100) + "' of the column '"
                    + field.getName() + "' does not fit its Parquet type. Write JSON Lines or CSV instead.");
        }
    }

    private static void addValue(NestedValue value, Type type, RecordConsumer record) {
        if (!(type instanceof GroupType group)) {
            addScalar(value.toText(), type.asPrimitiveType(), record);
        } else if (value instanceof Items list && ParquetTypes.isList(group)) {
            addEntries(list.items().stream().map(List::of).toList(), group, record);
        } else if (value instanceof Fields map && ParquetTypes.isMap(group)) {
            boolean hasScalarKeys = ParquetTypes.getEntryField(group, 0).isPrimitive();
            List<List<NestedValue>> entries = new ArrayList<>();
            map.fields()
                    .forEach((key, item) -> entries.add(List.of(
                            hasScalarKeys ? new Scalar(key, DeclaredType.TEXT) : NestedValue.parse(key), item)));
            addEntries(entries, group, record);
        } else if (value instanceof Fields struct) {
            addGroup(
                    group.getFields().stream()
                            .map(field -> struct.fields().getOrDefault(field.getName(), Scalar.NULL))
                            .toList(),
                    group,
                    record);
        } else {
            throw new IllegalArgumentException("The value is not a " + type);
        }
    }

    /** Adds a list, whose entries each have one value, or a map, whose entries have two. */
    private static void addEntries(List<List<NestedValue>> entries, GroupType type, RecordConsumer record) {
        GroupType entryType = type.getType(0).asGroupType();
        record.startGroup();
        if (!entries.isEmpty()) {
            record.startField(entryType.getName(), 0);
            entries.forEach(entry -> addGroup(entry, entryType, record));
            record.endField(entryType.getName(), 0);
        }
        record.endGroup();
    }

    private static void addGroup(List<NestedValue> values, GroupType type, RecordConsumer record) {
        record.startGroup();
        for (int i = 0; i < values.size(); i++) {
            if (!(values.get(i) instanceof Scalar scalar && scalar.isNull())) {
                record.startField(type.getFieldName(i), i);
                addValue(values.get(i), type.getType(i), record);
                record.endField(type.getFieldName(i), i);
            }
        }
        record.endGroup();
    }

    private static void addScalar(String text, PrimitiveType type, RecordConsumer record) {
        switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> record.addBoolean(Boolean.parseBoolean(text));
            case INT32 -> record.addInteger((int) parseInteger(text, type));
            case INT64 -> record.addLong(parseInteger(text, type));
            case FLOAT -> record.addFloat(Float.parseFloat(text));
            case DOUBLE -> record.addDouble(Double.parseDouble(text));
            case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 ->
                record.addBinary(
                        ParquetTypes.isString(type)
                                ? Binary.fromString(text)
                                : Binary.fromConstantByteArray(parseBytes(text, type)));
        }
    }

    /** An unsigned integer is returned as its bits. */
    private static long parseInteger(String text, PrimitiveType type) {
        LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
        if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
            return parseUnscaled(text, decimal).longValueExact();
        }
        if (annotation instanceof DateLogicalTypeAnnotation) {
            return LocalDate.parse(text).toEpochDay();
        }
        if (annotation instanceof TimestampLogicalTypeAnnotation timestamp) {
            return countUnits((Instant) requireNonNull(ColumnType.TIMESTAMP.parse(text)), timestamp.getUnit());
        }
        if (annotation instanceof TimeLogicalTypeAnnotation time) {
            LocalTime timeOfDay = LocalTime.parse(StringUtils.substringBefore(text, "+"));
            return countUnits(Instant.EPOCH.plusNanos(timeOfDay.toNanoOfDay()), time.getUnit());
        }
        return text.startsWith("-") ? Long.parseLong(text) : Long.parseUnsignedLong(text);
    }

    /** Throws an {@link ArithmeticException} unless {@code time} is a whole number of units from the epoch. */
    private static long countUnits(Instant time, TimeUnit unit) {
        int digits = switch (unit) {
            case MILLIS -> 3;
            case MICROS -> 6;
            case NANOS -> 9;
        };
        return BigDecimal.valueOf(time.getEpochSecond())
                .add(BigDecimal.valueOf(time.getNano(), 9))
                .movePointRight(digits)
                .longValueExact();
    }

    private static BigInteger parseUnscaled(String text, DecimalLogicalTypeAnnotation decimal) {
        return new BigDecimal(text).setScale(decimal.getScale()).unscaledValue();
    }

    private static byte[] parseBytes(String text, PrimitiveType type) {
        LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
        if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
            byte[] unscaled = parseUnscaled(text, decimal).toByteArray();
            byte[] signExtended = new byte[Math.max(unscaled.length, type.getTypeLength())];
            Arrays.fill(signExtended, (byte) (unscaled[0] >> 7));
            System.arraycopy(unscaled, 0, signExtended, signExtended.length - unscaled.length, unscaled.length);
            return signExtended;
        }
        if (annotation instanceof Float16LogicalTypeAnnotation) {
            return ByteBuffer.allocate(2)
                    .putShort(Short.reverseBytes(toFloat16(Float.parseFloat(text))))
                    .array();
        }
        return annotation instanceof UUIDLogicalTypeAnnotation
                ? HexFormat.of().parseHex(text.replace("-", ""))
                : Base64.getDecoder().decode(text);
    }

    /** Returns the bits of a {@code value} that half precision holds exactly. Java 17 has no such conversion. */
    private static short toFloat16(float value) {
        int sign = Float.floatToIntBits(value) >>> 31 << 15;
        if (!Float.isFinite(value)) {
            return (short) (sign | (Float.isNaN(value) ? 0x7E00 : 0x7C00));
        }
        // The factor changes the exponent's bias from 127 to 15, also for subnormal numbers.
        return (short) (sign | (Float.floatToIntBits(Math.abs(value) * 0x1p-112f) >>> 13));
    }
}
