package dev.docsim.ml;

import dev.docsim.method.MethodOptions;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;

/** The method options that decide the weights. */
public interface WeightingParams extends ColumnParams {
    default Param<String> weighting() {
        return StageOptions.of(this, MethodOptions.WEIGHTING);
    }

    default IntParam minDf() {
        return StageOptions.of(this, MethodOptions.MIN_DF);
    }

    default DoubleParam maxDf() {
        return StageOptions.of(this, MethodOptions.MAX_DF);
    }

    default DoubleParam k1() {
        return StageOptions.of(this, MethodOptions.K1);
    }

    default DoubleParam b() {
        return StageOptions.of(this, MethodOptions.B);
    }
}
