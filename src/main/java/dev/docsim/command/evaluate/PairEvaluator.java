package dev.docsim.command.evaluate;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.command.classify.Labels;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.Digest;
import dev.docsim.corpus.PairCorpus;
import dev.docsim.input.file.Side;
import dev.docsim.measure.Scores;
import dev.docsim.vector.PartScorer;
import dev.docsim.vector.RandomSample;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import java.io.Serializable;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/** Evaluates on labelled pairs: by correlation with ratings, or by a threshold's accuracy on yes/no labels. */
final class PairEvaluator implements Evaluator {

    /** The training sample has at least this size, however small {@code --sample} is. */
    private static final int TRAINING_PAIRS = 20_000;

    private static final Map<String, Double> YES_NO_LABELS =
            Map.of("1", 1.0, "yes", 1.0, "true", 1.0, "0", 0.0, "no", 0.0, "false", 0.0);

    private final long seed;
    private final boolean yesOrNo;
    private final RandomSample testSample;
    private final RandomSample trainingSample;
    private List<LabelledScore> tested = List.of();
    private List<LabelledScore> training = List.of();

    /** An undefined score counts as 0. */
    record LabelledScore(double label, double score) implements Serializable {}

    PairEvaluator(WeightedCorpus weighted, int sample) {
        Corpus corpus = weighted.corpus();
        String location = String.join(" or ", corpus.input().locations().values());
        Set<String> labels = Labels.count(corpus, Side.INPUT, Side.TRAINING).keySet();
        for (String label : new TreeSet<>(labels)) {
            if (Double.isNaN(parseLabel(label))) {
                throw new UserError(
                        location + " has the label '" + label + "'. A pair's label is a number, or yes or no.");
            }
        }
        this.seed = weighted.method().seed();
        this.yesOrNo = labels.stream().allMatch(label -> parseLabel(label) == 0 || parseLabel(label) == 1);
        testSample = RandomSample.draw(weighted, part -> part.documents(Side.INPUT), PairEvaluator::hash, sample);
        trainingSample = RandomSample.draw(
                weighted, part -> part.documents(Side.TRAINING), PairEvaluator::hash, Math.max(sample, TRAINING_PAIRS));
    }

    private static long hash(AnalyzedPart part, int first) {
        Digest second = part.text(PairCorpus.Pair.startingAt(first).second());
        return Digest.of(part.text(first) + " " + second + " " + part.infos().label(first))
                .high();
    }

    private static double parseLabel(String label) {
        String plain = label.strip().toLowerCase(Locale.ROOT);
        return YES_NO_LABELS.getOrDefault(plain, NumberUtils.toDouble(plain, Double.NaN));
    }

    @Override
    public List<MetricEstimate> metrics(WeightedCorpus corpus) {
        WeightedCorpus.Model model = corpus.model();
        RandomSample.Reader<LabelledScore> reader = (part, firsts) -> cases(part, firsts, model);
        tested = testSample.collect(corpus, reader);
        training = yesOrNo && !trainingSample.keys().isEmpty() ? trainingSample.collect(corpus, reader) : List.of();
        return yesOrNo ? ThresholdClassifier.evaluate(tested, training, seed) : correlations();
    }

    private static List<LabelledScore> cases(WeightedPart part, int[] firsts, WeightedCorpus.Model model) {
        List<PairCorpus.Pair> pairs =
                Arrays.stream(firsts).mapToObj(PairCorpus.Pair::startingAt).toList();
        int[] scores = new PartScorer(part, model).scores(pairs)[0];
        return IntStream.range(0, firsts.length)
                .mapToObj(i -> new LabelledScore(
                        parseLabel(part.infos().label(firsts[i])),
                        scores[i] == Scores.UNDEFINED ? 0 : Scores.toDouble(scores[i])))
                .toList();
    }

    /** Ranks are taken once, and resampled with their pairs. */
    private List<MetricEstimate> correlations() {
        double[] labels = tested.stream().mapToDouble(LabelledScore::label).toArray();
        double[] scores = tested.stream().mapToDouble(LabelledScore::score).toArray();
        return List.of(
                correlation("spearman", new NaturalRanking().rank(labels), new NaturalRanking().rank(scores)),
                correlation("pearson", labels, scores));
    }

    private MetricEstimate correlation(String metric, double[] x, double[] y) {
        return MetricEstimate.of(metric, x.length, seed, cases -> {
            double[] xs = Arrays.stream(cases).mapToDouble(i -> x[i]).toArray();
            double[] ys = Arrays.stream(cases).mapToDouble(i -> y[i]).toArray();
            return cases.length < 2 ? Double.NaN : new PearsonsCorrelation().correlation(xs, ys);
        });
    }

    /** For yes/no labels, always the commoner answer. For ratings, a correlation of 0. */
    @Override
    public List<MetricEstimate> baseline() {
        if (!yesOrNo) {
            return List.of(new MetricEstimate("spearman", 0, 0, 0), new MetricEstimate("pearson", 0, 0, 0));
        }
        boolean[] answers = new boolean[tested.size()];
        List<LabelledScore> known = training.isEmpty() ? tested : training;
        Arrays.fill(
                answers, 2 * known.stream().mapToDouble(LabelledScore::label).sum() >= known.size());
        return ThresholdClassifier.metrics(tested, answers, seed);
    }

    @Override
    public String describe() {
        String threshold = training.isEmpty()
                ? " Each fifth got its threshold from the other four."
                : " The threshold came from --train.";
        String unusedTraining =
                trainingSample.keys().isEmpty() ? "" : " --train had no effect: ratings need no threshold.";
        return "Judged by " + Plural.of(tested.size(), "pair") + "." + (yesOrNo ? threshold : unusedTraining);
    }

    @Override
    public List<Guess.CurvePoint> curve() {
        DoubleSummaryStatistics labels =
                tested.stream().mapToDouble(LabelledScore::label).summaryStatistics();
        double middle = (labels.getMin() + labels.getMax()) / 2;
        List<Guess> guesses = tested.stream()
                .map(pair -> new Guess(Scores.round(pair.score()), pair.label() > middle))
                .toList();
        return Guess.curve(
                guesses.stream(), guesses.stream().filter(Guess::right).count());
    }

    @Override
    public String describeCurve() {
        return yesOrNo
                ? "A pair is right if its label is yes."
                : "A pair is right if it is rated in the upper half of the scale.";
    }
}
