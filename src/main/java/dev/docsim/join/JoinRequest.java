package dev.docsim.join;

import dev.docsim.kernel.VectorSpace;
import dev.docsim.measure.Threshold;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** What a join is to find. Points come as one list per partition, in the order of their keys. */
public sealed interface JoinRequest {
    /**
     * Each query's k best partners, best first, and ties in the points' order.
     *
     * @param candidates null to search among the queries themselves, which needs only half of the pairs
     * @param threshold must be positive
     */
    record TopK(
            VectorSpace space,
            JavaRDD<List<Point>> queries,
            @Nullable JavaRDD<List<Point>> candidates,
            int k,
            Threshold threshold)
            implements JoinRequest {}

    /**
     * Every pair that reaches the threshold, once: a point's partners are later points.
     *
     * @param count an upper bound on the number of points
     */
    record Pairs(VectorSpace space, JavaRDD<List<Point>> points, long count, Threshold threshold)
            implements JoinRequest {}

    /** Each query's candidates that reach a positive threshold, in their order. The caller knows that they are few. */
    record Between(
            VectorSpace space, JavaRDD<List<Point>> queries, JavaRDD<List<Point>> candidates, Threshold threshold)
            implements JoinRequest {}

    /** Every point with every point. Its score with itself leaves out the terms that only it has. */
    record Square(VectorSpace space, JavaRDD<List<Point>> points) implements JoinRequest {}
}
