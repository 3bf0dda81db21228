package dev.docsim.join;

import dev.docsim.measure.Threshold;
import java.util.function.DoubleConsumer;

/**
 * Runs joins. It picks the strategy for a request; all strategies give the same rows.
 *
 * @param blockSize points in a block, or 0 to choose it from the data
 * @param checkRows receives a threshold join's estimated number of rows before it starts, and may throw
 */
public record Joiner(int blockSize, DoubleConsumer checkRows) {
    public static final Joiner DEFAULT = new Joiner(0, rows -> {});

    public JoinResult run(JoinRequest request) {
        if (request instanceof JoinRequest.TopK topK) {
            BlockedTopKJoin join =
                    new BlockedTopKJoin(topK.space(), topK.k(), topK.threshold().minScore(), blockSize);
            return topK.candidates() == null
                    ? join.within(topK.queries())
                    : join.against(topK.queries(), topK.candidates());
        }
        if (request instanceof JoinRequest.Pairs pairs) {
            int minScore = pairs.threshold().minScore();
            double density = PointSample.density(pairs.points(), pairs.count(), pairs.space(), minScore);
            checkRows.accept(density * pairs.count() * (pairs.count() - 1.0) / 2);
            return new BlockedThresholdJoin(pairs.space(), minScore, blockSize).triangle(pairs.points(), density);
        }
        if (request instanceof JoinRequest.Between between) {
            return new BlockedThresholdJoin(between.space(), between.threshold().minScore(), blockSize)
                    .between(between.queries(), between.candidates());
        }
        JoinRequest.Square square = (JoinRequest.Square) request;
        return new BlockedThresholdJoin(square.space(), Threshold.NONE.minScore(), blockSize).square(square.points());
    }
}
