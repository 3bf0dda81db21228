package dev.docsim.result;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * A distributed table whose partitions and batches are in the published order.
 *
 * @param size the number of rows
 * @param nested the same content as one JSON file shows it, where that is not an object for each row
 */
public record ResultTable(
        List<Column> columns,
        JavaRDD<Rows> batches,
        long size,
        @Nullable ResultTable nested) {
    public ResultTable(List<Column> columns, JavaRDD<Rows> batches, long size) {
        this(columns, batches, size, null);
    }
}
