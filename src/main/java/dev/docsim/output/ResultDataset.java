package dev.docsim.output;

import dev.docsim.engine.SqlTables;
import dev.docsim.input.table.Cell;
import dev.docsim.input.table.ColumnSelection;
import dev.docsim.input.table.SparkTypes;
import dev.docsim.measure.Scores;
import dev.docsim.result.Column;
import dev.docsim.result.ResultTable;
import dev.docsim.result.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** A result's table as a Spark Dataset. A column that comes from a Dataset has the type that it had there. */
public final class ResultDataset {
    private ResultDataset() {}

    private static final class Collector implements RowSink {
        private final List<Row> rows = new ArrayList<>();
        private final List<@Nullable Object> cells = new ArrayList<>();

        private final List<Column> columns;
        private final boolean[] isString;

        Collector(List<Column> columns, boolean[] isString) {
            this.columns = columns;
            this.isString = isString;
        }

        @Override
        public void text(String value) {
            if (columns.get(cells.size()).type() == Column.Type.CELL) {
                Cell cell = Cell.decode(value);
                boolean isNull = isString[cells.size()] ? cell.kind() == Cell.Kind.NULL : cell.isMissing();
                cells.add(isNull ? null : cell.text());
            } else {
                cells.add(value);
            }
        }

        @Override
        public void integer(long value) {
            cells.add(value);
        }

        @Override
        public void score(int value) {
            cells.add(Scores.orNull(value));
        }

        @Override
        public void weight(float value) {
            cells.add(value);
        }

        @Override
        public void number(double value) {
            cells.add(value);
        }

        @Override
        public void empty() {
            cells.add(null);
        }

        @Override
        public void endRow() {
            rows.add(RowFactory.create(cells.toArray()));
            cells.clear();
        }
    }

    public static Dataset<Row> of(ResultTable table, SqlTables tables) {
        // By position, since a result's names may repeat, or have dots.
        StructType schema = new StructType();
        List<org.apache.spark.sql.Column> typed = new ArrayList<>();
        List<Column> columns = table.columns();
        boolean[] isString = new boolean[columns.size()];
        for (Column column : columns) {
            String position = "c" + typed.size();
            DataType written = switch (column.type()) {
                case TEXT, LITERAL, CELL -> DataTypes.StringType;
                case INTEGER -> DataTypes.LongType;
                case WEIGHT -> DataTypes.FloatType;
                case SCORE, NUMBER -> DataTypes.DoubleType;
            };
            schema = schema.add(position, written);
            org.apache.spark.sql.Column cells = functions.col(position);
            DataType type = written instanceof StringType ? type(column, tables) : written;
            isString[typed.size()] = type instanceof StringType;
            if (column.type() == Column.Type.CELL && type instanceof BinaryType) {
                cells = functions.unbase64(cells);
            }
            typed.add((written instanceof StringType ? parse(cells, type) : cells).as(column.name()));
        }
        JavaRDD<Row> rows = table.batches().flatMap(batch -> {
            Collector collector = new Collector(columns, isString);
            batch.writeTo(collector);
            return collector.rows.iterator();
        });
        return tables.session().createDataFrame(rows, schema).select(typed.toArray(org.apache.spark.sql.Column[]::new));
    }

    private static DataType type(Column column, SqlTables tables) {
        return Optional.ofNullable(column.origin())
                .flatMap(origin -> tables.find(origin.location()).flatMap(input -> {
                    int index = ColumnSelection.indexOf(List.of(input.columns()), origin.column());
                    return index < 0
                            ? Optional.empty()
                            : Optional.of(input.schema().fields()[index].dataType());
                }))
                .orElseGet(() -> SparkTypes.toSpark(column.content()));
    }

    private static org.apache.spark.sql.Column parse(org.apache.spark.sql.Column cells, DataType type) {
        if (type instanceof UserDefinedType) {
            return functions.from_json(cells, DataTypes.createArrayType(DataTypes.DoubleType));
        }
        boolean nested = type instanceof ArrayType || type instanceof MapType || type instanceof StructType;
        return nested
                ? parseMapKeys(functions.from_json(cells, replaceMapKeys(type)), type)
                : cells.try_cast(type.equals(DataTypes.NullType) ? DataTypes.StringType : type);
    }

    /** Converts the string keys of every map in {@code values} to those of {@code type}. */
    private static org.apache.spark.sql.Column parseMapKeys(org.apache.spark.sql.Column values, DataType type) {
        if (replaceMapKeys(type).catalogString().equals(type.catalogString())) {
            return values;
        }
        if (type instanceof ArrayType array) {
            return functions.transform(values, element -> parseMapKeys(element, array.elementType()));
        }
        if (type instanceof MapType map) {
            org.apache.spark.sql.Column typedKeys = functions.transform_keys(
                    values,
                    (key, value) ->
                            map.keyType() instanceof BinaryType ? functions.unbase64(key) : parse(key, map.keyType()));
            return functions.transform_values(typedKeys, (key, value) -> parseMapKeys(value, map.valueType()));
        }
        org.apache.spark.sql.Column struct = values;
        for (StructField field : ((StructType) type).fields()) {
            String quotedName = "`" + field.name().replace("`", "``") + "`";
            struct = struct.withField(quotedName, parseMapKeys(values.getField(field.name()), field.dataType()));
        }
        return struct;
    }

    /** Gives every map in {@code type} string keys, as JSON has them. */
    private static DataType replaceMapKeys(DataType type) {
        if (type instanceof ArrayType array) {
            return DataTypes.createArrayType(replaceMapKeys(array.elementType()));
        }
        if (type instanceof MapType map) {
            return DataTypes.createMapType(DataTypes.StringType, replaceMapKeys(map.valueType()));
        }
        return type instanceof StructType struct
                ? new StructType(Stream.of(struct.fields())
                        .map(field -> DataTypes.createStructField(field.name(), replaceMapKeys(field.dataType()), true))
                        .toArray(StructField[]::new))
                : type;
    }
}
