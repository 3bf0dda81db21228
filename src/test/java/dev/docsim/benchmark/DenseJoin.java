package dev.docsim.benchmark;

import dev.docsim.engine.Engine;
import dev.docsim.engine.StageTimer;
import dev.docsim.ml.SimilarityJoin;
import java.util.Map;
import org.apache.spark.ml.functions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Prints the seconds from cached vectors, read from a Parquet file, to the sum of their top 10 scores; then the sum.
 */
public final class DenseJoin {
    private DenseJoin() {}

    public static void main(String[] arguments) {
        try (Engine engine = Engine.start(Map.of(), new StageTimer())) {
            Dataset<Row> arrays = SparkSession.builder()
                    .sparkContext(engine.spark().sc())
                    .getOrCreate()
                    .read()
                    .parquet(arguments[0]);
            Dataset<Row> vectors = arrays.select(
                            arrays.col("id"),
                            functions.array_to_vector(arrays.col("values")).as("features"))
                    .repartition(engine.cores())
                    .cache();
            vectors.count();
            long start = System.nanoTime();
            Row sum = new SimilarityJoin()
                    .setMeasures(arguments[1])
                    .neighbors(vectors)
                    .selectExpr("sum(" + arguments[1] + ")")
                    .head();
            System.out.println((System.nanoTime() - start) / 1e9 + " " + sum.getDouble(0));
        }
    }
}
