package dev.docsim.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Run;
import dev.docsim.engine.Rdds;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.measure.Measures;
import java.util.Collections;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

class SampleTest {
    @Test
    void partitionsSmallerThanTheStrideStillGiveASample() {
        Point point = new Point(0, 0, new WeightVector(new int[0], new float[0]));
        JavaRDD<List<Point>> all =
                Rdds.distribute(Run.engine().spark(), Collections.nCopies(60, Collections.nCopies(10, point)));
        assertThat(PointSample.of(all, 600, 12, new VectorSpace(1, Measures.ALL))
                        .points())
                .hasSizeBetween(10, 14);
    }
}
