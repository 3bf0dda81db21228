package dev.docsim.input.table;

import static dev.docsim.input.table.ParquetTypes.createField;
import static dev.docsim.input.table.ParquetTypes.createPrimitive;
import static dev.docsim.input.table.ParquetTypes.getEntryField;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;

import java.util.stream.Stream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Converts between Spark SQL's types and {@link ParquetTypes}. A type without a counterpart becomes a string, where
 * Spark's own converters throw.
 */
public final class SparkTypes {
    private SparkTypes() {}

    static Type toParquet(String name, DataType type) {
        if (type instanceof ArrayType array) {
            return ParquetTypes.createList(name, toParquet(name, array.elementType()));
        }
        if (type.equals(SQLDataTypes.VectorType())) {
            return ParquetTypes.createList(name, createField(name, ColumnType.DOUBLE));
        }
        if (type instanceof MapType map) {
            return ParquetTypes.createMap(name, toParquet(name, map.keyType()), toParquet(name, map.valueType()));
        }
        if (type instanceof StructType struct && struct.fields().length > 0) {
            return ParquetTypes.createStruct(
                    name,
                    Stream.of(struct.fields())
                            .map(field -> toParquet(field.name(), field.dataType()))
                            .toList());
        }
        if (type instanceof DecimalType decimal) {
            return ParquetTypes.createDecimal(name, decimal.precision(), decimal.scale());
        }
        return switch (type.typeName()) {
            case "boolean" -> createField(name, ColumnType.BOOLEAN);
            case "byte", "short" -> createPrimitive(name, INT32, intType(Byte.SIZE * type.defaultSize(), true));
            case "integer" -> createPrimitive(name, INT32, null);
            case "long" -> createField(name, ColumnType.LONG);
            case "float" -> createPrimitive(name, FLOAT, null);
            case "double" -> createField(name, ColumnType.DOUBLE);
            case "binary" -> createPrimitive(name, BINARY, null);
            case "date" -> createField(name, ColumnType.DATE);
            case "timestamp" -> createField(name, ColumnType.TIMESTAMP);
            case "timestamp_ntz" -> createField(name, ColumnType.LOCAL_TIMESTAMP);
            default -> createField(name, ColumnType.TEXT);
        };
    }

    public static DataType toSpark(CellType type) {
        return type.parquetSchema().isEmpty()
                ? DataType.fromDDL(type.scalarType().sqlType())
                : toSpark(type.toParquetField("value"));
    }

    private static DataType toSpark(Type type) {
        if (type instanceof PrimitiveType primitive) {
            return toSparkScalar(primitive);
        }
        if (ParquetTypes.isList(type)) {
            return DataTypes.createArrayType(toSpark(getEntryField(type, 0)));
        }
        return ParquetTypes.isMap(type)
                ? DataTypes.createMapType(toSpark(getEntryField(type, 0)), toSpark(getEntryField(type, 1)))
                : new StructType(type.asGroupType().getFields().stream()
                        .map(field -> DataTypes.createStructField(field.getName(), toSpark(field), true))
                        .toArray(StructField[]::new));
    }

    private static DataType toSparkScalar(PrimitiveType type) {
        LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
        if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
            return decimal.getPrecision() > DecimalType.MAX_PRECISION()
                    ? DataTypes.StringType
                    : DataTypes.createDecimalType(decimal.getPrecision(), decimal.getScale());
        }
        if (annotation instanceof IntLogicalTypeAnnotation integer) {
            return switch (integer.isSigned() ? integer.getBitWidth() : 2 * integer.getBitWidth()) {
                case Byte.SIZE -> DataTypes.ByteType;
                case Short.SIZE -> DataTypes.ShortType;
                case Integer.SIZE -> DataTypes.IntegerType;
                case Long.SIZE -> DataTypes.LongType;
                default -> DataTypes.createDecimalType(20, 0);
            };
        }
        if (annotation instanceof TimestampLogicalTypeAnnotation timestamp) {
            // Spark's timestamps end at microseconds.
            if (timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS) {
                return DataTypes.StringType;
            }
            return timestamp.isAdjustedToUTC() ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
        }
        if (ParquetTypes.isString(type)
                || annotation instanceof TimeLogicalTypeAnnotation
                || annotation instanceof UUIDLogicalTypeAnnotation) {
            return DataTypes.StringType;
        }
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> DataTypes.BooleanType;
            case INT32 -> annotation instanceof DateLogicalTypeAnnotation ? DataTypes.DateType : DataTypes.IntegerType;
            case INT64 -> DataTypes.LongType;
            case INT96 -> DataTypes.TimestampType;
            case FLOAT -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case BINARY, FIXED_LEN_BYTE_ARRAY ->
                annotation instanceof Float16LogicalTypeAnnotation ? DataTypes.FloatType : DataTypes.BinaryType;
        };
    }
}
