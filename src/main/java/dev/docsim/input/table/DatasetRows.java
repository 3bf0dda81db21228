package dev.docsim.input.table;

import dev.docsim.engine.Iterators;
import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.file.SourceLocation;
import dev.docsim.input.table.NestedValue.Scalar;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * One partition of a Spark Dataset, of which only the wanted columns are computed.
 */
final class DatasetRows {
    private final String place;
    private final Iterator<org.apache.spark.sql.Row> source;
    private final List<String> names;
    private final ColumnSelection columns;
    private final RowBuilder row;
    private long rowsRead;

    private DatasetRows(
            String place,
            Iterator<org.apache.spark.sql.Row> source,
            List<String> names,
            ColumnSelection columns,
            String parquetSchema) {
        this.place = place;
        this.source = source;
        this.names = names;
        this.columns = columns;
        row = new RowBuilder(columns, parquetSchema);
    }

    static JavaRDD<List<Row>> of(String location, Dataset<?> dataset, ColumnSelection columns) {
        List<String> names = List.of(dataset.columns());
        columns.checkWithPaths(location, names);
        String[] positional = ColumnSelection.numbered(names.size()).toArray(String[]::new);
        Column[] selected = IntStream.range(0, names.size())
                .mapToObj(i -> columns.wantsAnyOf(names.get(i)) ? functions.col(positional[i]) : functions.lit(null))
                .toArray(Column[]::new);
        String parquetSchema = ParquetTypes.encode(Stream.of(dataset.schema().fields())
                .filter(field -> columns.wantsAnyOf(field.name()))
                .map(field -> SparkTypes.toParquet(field.name(), field.dataType()))
                .toList());
        return dataset.toDF(positional)
                .select(selected)
                .javaRDD()
                .mapPartitionsWithIndex(
                        (partition, rows) ->
                                Iterators.until(new DatasetRows(
                                        location + " [partition " + partition + "]",
                                        rows,
                                        names,
                                        columns,
                                        parquetSchema)::nextBatch),
                        false);
    }

    private @Nullable List<Row> nextBatch() {
        List<Row> batch = new ArrayList<>();
        for (long size = 0; source.hasNext() && !TableFileReader.isFull(batch, size); ) {
            batch.add(convert(source.next()));
            size += batch.get(batch.size() - 1).size();
        }
        return batch.isEmpty() ? null : batch;
    }

    private Row convert(org.apache.spark.sql.Row record) {
        row.clear();
        for (int i = 0; i < names.size(); i++) {
            float[] numbers = columns.isOnlyVector(names.get(i)) ? numbers(record.get(i)) : null;
            if (numbers == null) {
                NestedValue value = value(record.get(i));
                row.addValue(names.get(i), value, value::toJson);
            } else {
                row.addVector(names.get(i), numbers);
            }
        }
        return row.build(new SourceLocation(place, ++rowsRead));
    }

    /** The items of an array or of an MLlib vector; null for any other value. */
    private static @Nullable List<?> items(@Nullable Object value) {
        if (value instanceof Vector vector) {
            return Arrays.stream(vector.toArray()).boxed().toList();
        }
        return value instanceof Seq<?> list ? CollectionConverters.asJava(list) : null;
    }

    private static float @Nullable [] numbers(@Nullable Object value) {
        List<?> items = items(value);
        if (items == null) {
            return null;
        }
        float[] numbers = new float[items.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = items.get(i) instanceof Number number ? number.floatValue() : Float.NaN;
        }
        return numbers;
    }

    private static NestedValue value(@Nullable Object value) {
        if (value == null || value instanceof String) {
            return value == null ? Scalar.NULL : new Scalar((String) value, DeclaredType.TEXT);
        }
        List<?> items = items(value);
        if (items != null) {
            return new NestedValue.Items(items.stream().map(DatasetRows::value).toList());
        }
        Map<String, NestedValue> fields = new LinkedHashMap<>();
        if (value instanceof org.apache.spark.sql.Row struct) {
            IntStream.range(0, struct.size())
                    .forEach(i -> fields.put(struct.schema().fields()[i].name(), value(struct.get(i))));
        } else if (value instanceof scala.collection.Map<?, ?> map) {
            CollectionConverters.asJava(map)
                    .forEach((key, item) -> fields.put(value(key).toText(), value(item)));
        } else {
            return scalar(value);
        }
        return new NestedValue.Fields(fields);
    }

    private static Scalar scalar(Object value) {
        if (value instanceof byte[] bytes) {
            return new Scalar(Base64.getEncoder().encodeToString(bytes), DeclaredType.BINARY);
        }
        // These two classes use the Julian calendar before 1582, and Spark's values do not.
        if (value instanceof Timestamp time) {
            return new Scalar(
                    DateTimeUtils.microsToInstant(DateTimeUtils.fromJavaTimestamp(time))
                            .toString(),
                    DeclaredType.NONE);
        }
        if (value instanceof Date date) {
            return new Scalar(
                    LocalDate.ofEpochDay(DateTimeUtils.fromJavaDate(date)).toString(), DeclaredType.NONE);
        }
        return new Scalar(
                value instanceof BigDecimal number ? number.toPlainString() : value.toString(),
                value instanceof Double || value instanceof Float ? DeclaredType.FLOATING : DeclaredType.NONE);
    }
}
