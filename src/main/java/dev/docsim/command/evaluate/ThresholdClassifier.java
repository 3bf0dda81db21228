package dev.docsim.command.evaluate;

import dev.docsim.command.evaluate.PairEvaluator.LabelledScore;
import dev.docsim.measure.Scores;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.collections4.ListUtils;

/** Predicts yes or no for each pair, by a score threshold that was fitted to other pairs. */
final class ThresholdClassifier {
    private static final int FOLDS = 5;

    private ThresholdClassifier() {}

    /**
     * For each fold, the threshold that is fitted to the other folds. A case's fold is its index modulo their number.
     */
    static <T> int[] byFold(List<T> cases, ToIntFunction<List<T>> fit) {
        return IntStream.range(0, FOLDS)
                .map(fold -> fit.applyAsInt(IntStream.range(0, cases.size())
                        .filter(i -> i % FOLDS != fold)
                        .mapToObj(cases::get)
                        .toList()))
                .toArray();
    }

    /** The metrics and the threshold, which comes from the training pairs, or without any, from the other folds. */
    static List<MetricEstimate> evaluate(List<LabelledScore> tested, List<LabelledScore> training, long seed) {
        int overall = mostAccurate(training.isEmpty() ? tested : training);
        int[] thresholds = training.isEmpty() ? byFold(tested, ThresholdClassifier::mostAccurate) : new int[] {overall};
        boolean[] answers = new boolean[tested.size()];
        for (int i = 0; i < answers.length; i++) {
            answers[i] = Scores.round(tested.get(i).score()) >= thresholds[i % thresholds.length];
        }
        return ListUtils.union(
                metrics(tested, answers, seed), List.of(MetricEstimate.ofThreshold(overall, thresholds)));
    }

    /** The most accurate published score from which to say yes, halfway between two scores. The lowest wins a tie. */
    private static int mostAccurate(List<LabelledScore> cases) {
        List<LabelledScore> sorted = cases.stream()
                .sorted(Comparator.comparingDouble(LabelledScore::score))
                .toList();
        int best = -Scores.ONE;
        int bestGain = 0;
        int gain = 0;
        for (int i = 0; i < sorted.size(); i++) {
            gain += sorted.get(i).label() == 0 ? 1 : -1;
            double next = i + 1 < sorted.size() ? sorted.get(i + 1).score() : 1;
            if (gain > bestGain && next > sorted.get(i).score()) {
                bestGain = gain;
                best = Math.floorDiv(Scores.round(sorted.get(i).score()) + Scores.round(next), 2) + 1;
            }
        }
        return best;
    }

    static List<MetricEstimate> metrics(List<LabelledScore> tested, boolean[] answers, long seed) {
        IntPredicate predicted = i -> answers[i];
        IntPredicate actual = i -> tested.get(i).label() == 1;
        IntPredicate correct = i -> predicted.test(i) == actual.test(i);
        IntPredicate truePositive = predicted.and(actual);
        ToDoubleFunction<int[]> f1 =
                cases -> 2 * count(cases, truePositive) / (count(cases, predicted) + count(cases, actual));
        int n = answers.length;
        return List.of(
                MetricEstimate.of("accuracy", n, seed, cases -> count(cases, correct) / cases.length),
                MetricEstimate.of("precision", n, seed, cases -> count(cases, truePositive) / count(cases, predicted)),
                MetricEstimate.of("recall", n, seed, cases -> count(cases, truePositive) / count(cases, actual)),
                MetricEstimate.of("f1", n, seed, f1));
    }

    private static double count(int[] cases, IntPredicate test) {
        return (double) Arrays.stream(cases).filter(test).count();
    }
}
