package dev.docsim.command.evaluate;

import dev.docsim.measure.Scores;
import java.io.Serializable;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A metric's value with its 95% bootstrap interval, as published scores.
 *
 * @param metric its name in the result
 */
record MetricEstimate(String metric, int value, int low, int high) implements Serializable {
    static final String THRESHOLD = "threshold";

    private static final int RESAMPLES = 400;

    /** Bootstraps a statistic, which is given the indices of the cases in one resample. */
    static MetricEstimate of(String metric, int cases, long seed, ToDoubleFunction<int[]> statistic) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] values = Stream.generate(() -> random.ints(cases, 0, cases).toArray())
                .limit(RESAMPLES)
                .mapToDouble(statistic)
                .filter(Double::isFinite)
                .toArray();
        return new MetricEstimate(
                metric,
                toScore(statistic.applyAsDouble(IntStream.range(0, cases).toArray())),
                toScore(StatUtils.percentile(values, 2.5)),
                toScore(StatUtils.percentile(values, 97.5)));
    }

    static MetricEstimate ofMean(String metric, double[] values, long seed) {
        ToDoubleFunction<int[]> mean =
                cases -> Arrays.stream(cases).mapToDouble(i -> values[i]).sum() / cases.length;
        return of(metric, values.length, seed, mean);
    }

    /** A fitted threshold. In place of an interval, it has the range of those that the folds got. */
    static MetricEstimate ofThreshold(int threshold, int[] ofFolds) {
        IntSummaryStatistics all = IntStream.concat(IntStream.of(threshold), Arrays.stream(ofFolds))
                .summaryStatistics();
        return new MetricEstimate(THRESHOLD, threshold, all.getMin(), all.getMax());
    }

    private static int toScore(double value) {
        return Double.isFinite(value) ? Scores.round(value) : Scores.UNDEFINED;
    }
}
