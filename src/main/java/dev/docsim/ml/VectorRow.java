package dev.docsim.ml;

import dev.docsim.corpus.Utf8Order;
import dev.docsim.engine.Shuffles;
import dev.docsim.kernel.WeightVector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.math.Ordering$;
import scala.reflect.ClassTag$;

/**
 * One of a caller's rows, not yet checked.
 *
 * @param sortKey a text that sorts as the id does, even if that is a number
 * @param vector the values that are not 0, under the caller's coordinates
 */
record VectorRow(
        String sortKey,
        @Nullable String id,
        int side,
        @Nullable WeightVector vector,
        int dimensions) implements Serializable {
    private static final Comparator<String> KEY_ORDER = (Comparator<String> & Serializable) Utf8Order::compare;

    /** The row's columns are the id, the vector and the side. */
    static VectorRow of(Row row) {
        String id = row.isNullAt(0) ? null : row.get(0).toString();
        String sortKey = row.get(0) instanceof Long number ? HexFormat.of().toHexDigits(number ^ Long.MIN_VALUE) : id;
        Vector vector = row.getAs(1);
        return new VectorRow(
                sortKey == null ? "" : sortKey,
                id,
                row.getInt(2),
                vector == null ? null : nonZeros(vector),
                vector == null ? 0 : vector.size());
    }

    /** By hand, since MLlib's own conversion boxes every value. */
    private static WeightVector nonZeros(Vector vector) {
        double[] stored = vector instanceof SparseVector sparse ? sparse.values() : vector.toArray();
        int[] coordinates = new int[stored.length];
        float[] values = new float[stored.length];
        int size = 0;
        for (int i = 0; i < stored.length; i++) {
            coordinates[size] = vector instanceof SparseVector sparse ? sparse.indices()[i] : i;
            values[size] = (float) stored[i];
            size += values[size] == 0 ? 0 : 1;
        }
        return new WeightVector(Arrays.copyOf(coordinates, size), Arrays.copyOf(values, size));
    }

    int[] coordinates() {
        return vector == null ? new int[0] : vector.terms();
    }

    /**
     * Sorts cached batches by id and side, into one list in each of up to so many partitions. Spark SQL's sort would
     * convert every vector twice more.
     */
    static JavaRDD<List<VectorRow>> sort(JavaRDD<List<VectorRow>> batches, int partitions) {
        JavaPairRDD<String, Integer> keys = batches.flatMapToPair(batch ->
                batch.stream().map(row -> new Tuple2<>(row.sortKey, row.side)).iterator());
        Partitioner ranges = new RangePartitioner<>(
                partitions,
                keys.rdd(),
                true,
                Ordering$.MODULE$.comparatorToOrdering(KEY_ORDER),
                ClassTag$.MODULE$.apply(String.class));
        return Shuffles.exchange(batches, ranges.numPartitions(), batch -> split(batch, ranges), shares -> {
            List<VectorRow> rows = new ArrayList<>();
            shares.forEachRemaining(rows::addAll);
            rows.sort(Comparator.comparing(VectorRow::sortKey, KEY_ORDER).thenComparingInt(VectorRow::side));
            return rows;
        });
    }

    private static List<List<VectorRow>> split(List<VectorRow> batch, Partitioner ranges) {
        List<List<VectorRow>> shares = Stream.<List<VectorRow>>generate(ArrayList::new)
                .limit(ranges.numPartitions())
                .toList();
        batch.forEach(row -> shares.get(ranges.getPartition(row.sortKey)).add(row));
        return shares;
    }
}
