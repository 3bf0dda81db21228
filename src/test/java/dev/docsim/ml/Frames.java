package dev.docsim.ml;

import dev.docsim.DenseOracle;
import dev.docsim.Run;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** DataFrames for tests, on the shared context. */
final class Frames {
    private Frames() {}

    static SparkSession spark() {
        Run.engine();
        return SparkSession.builder()
                .config("spark.sql.shuffle.partitions", 3)
                .config("spark.sql.adaptive.enabled", false)
                .getOrCreate();
    }

    static Dataset<Row> of(DataType id, String column, DataType type, Stream<Row> rows) {
        return spark().createDataFrame(
                        rows.toList(), new StructType().add("id", id).add(column, type));
    }

    static Dataset<Row> texts(Map<String, String> texts) {
        return of(
                DataTypes.StringType,
                "text",
                DataTypes.StringType,
                texts.entrySet().stream().map(text -> RowFactory.create(text.getKey(), text.getValue())));
    }

    /** The ids are the vectors' places. */
    static Dataset<Row> vectors(List<Vector> vectors) {
        return of(
                DataTypes.IntegerType,
                "features",
                SQLDataTypes.VectorType(),
                IntStream.range(0, vectors.size()).mapToObj(id -> RowFactory.create(id, vectors.get(id))));
    }

    /** The rows as the commands print them. */
    static List<List<String>> printed(Dataset<Row> frame) {
        return frame.collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> cell(row.get(column)))
                        .toList())
                .toList();
    }

    private static String cell(@Nullable Object value) {
        return value instanceof Double score ? DenseOracle.round(score).toPlainString() : Objects.toString(value, "");
    }
}
