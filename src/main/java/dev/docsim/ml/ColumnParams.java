package dev.docsim.ml;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/** The column that a stage reads, and the one that it adds. */
public interface ColumnParams extends Params {
    default Param<String> inputCol() {
        return new Param<>(this, "inputCol", "the column to read");
    }

    default Param<String> outputCol() {
        return new Param<>(this, "outputCol", "the column to add");
    }

    default String getInputCol() {
        return getOrDefault(inputCol());
    }

    default String getOutputCol() {
        return getOrDefault(outputCol());
    }
}
