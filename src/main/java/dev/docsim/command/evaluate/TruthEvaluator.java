package dev.docsim.command.evaluate;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.command.match.Matches;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.Digest;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Scores;
import dev.docsim.measure.Threshold;
import dev.docsim.pipeline.DocumentPairs;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.Points;
import dev.docsim.vector.WeightedCorpus;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;

/** Evaluates against true pairs: what {@code match} assigns, or with one input, each document's close neighbours. */
final class TruthEvaluator implements Evaluator {
    private static final int K = 10;
    private static final List<String> METRICS = List.of("top-1", "recall@10", "precision", "recall", "f1");

    private final Pipeline pipeline;
    private final TruePairs truth;
    private final Judge judge;
    private final long documents;
    private int judged;
    private List<Case> lastDecided = List.of();

    /**
     * One document's guesses, best first.
     *
     * @param rank its place in the random order of the sample
     * @param partners how many true partners it has
     */
    private record Case(long rank, int partners, List<Guess> guesses) implements Serializable {
        long count(int minScore, boolean onlyRight) {
            return guesses.stream()
                    .filter(guess -> guess.score() >= minScore && (guess.right() || !onlyRight))
                    .count();
        }
    }

    /** Marks the guesses of the documents whose rank is at most {@code maxRank}. */
    private record Judge(BroadcastValue<Map<String, Set<String>>> partners, long seed, long maxRank)
            implements Serializable {
        List<Case> cases(JavaRDD<Strip> strips, Corpus corpus) {
            return Rdds.collectAll(DocumentPairs.of(strips, corpus).map(this::cases)).stream()
                    .sorted(Comparator.comparingLong(Case::rank))
                    .toList();
        }

        private List<Case> cases(DocumentPairs found) {
            List<Case> cases = new ArrayList<>();
            ScoredPairs pairs = found.pairs();
            for (int row = 0; row < pairs.rows(); row++) {
                String id = found.owners().id(row);
                long rank = Digest.of(seed + " " + id).high() >>> 1;
                if (rank <= maxRank) {
                    Set<String> right = partners.get().getOrDefault(id, Set.of());
                    cases.add(new Case(
                            rank,
                            right.size(),
                            IntStream.range(pairs.from(row), pairs.to(row))
                                    .mapToObj(at -> new Guess(
                                            pairs.scores()[0][at],
                                            right.contains(found.partners().id(pairs.others()[at]))))
                                    .toList()));
                }
            }
            return cases;
        }
    }

    TruthEvaluator(Pipeline pipeline, Corpus corpus, TruePairs truth, int sample) {
        this.pipeline = pipeline;
        this.truth = truth;
        documents = corpus.counts().documents(Side.INPUT);
        long maxRank = (long) (Math.min(1, (double) sample / documents) * Long.MAX_VALUE);
        judge = new Judge(
                pipeline.engine().broadcast(truth.partners()), pipeline.method().seed(), maxRank);
    }

    @Override
    public List<MetricEstimate> metrics(WeightedCorpus corpus) {
        boolean twoLists = corpus.corpus().input().searched() != Side.INPUT;
        JoinRequest.TopK request = new JoinRequest.TopK(
                corpus.space().forRanking(),
                Points.of(corpus, Side.INPUT),
                twoLists ? Points.of(corpus, Side.CORPUS) : null,
                K,
                Threshold.ABOVE_ZERO);
        JoinResult joined = pipeline.join(request);
        List<Case> ranked = judge.cases(joined.strips(), corpus.corpus());
        // The matches at any --min-score are those of these that reach it.
        List<Case> decided = twoLists
                ? judge.cases(
                        Matches.compute(pipeline, request, joined, corpus.corpus(), false)
                                .map(Matches::strip),
                        corpus.corpus())
                : ranked;
        if (ranked.stream().allMatch(each -> each.partners() == 0)) {
            throw new UserError("No document of the sample has a true pair. Raise --sample.");
        }
        judged = ranked.size();
        lastDecided = decided;
        int[] thresholds = ThresholdClassifier.byFold(decided, TruthEvaluator::bestThreshold);
        double[] partners = values(i -> ranked.get(i).partners());
        double[] right = values(i -> decided.get(i).count(thresholds[i % thresholds.length], true));
        double[] made = values(i -> decided.get(i).count(thresholds[i % thresholds.length], false));
        return List.of(
                ratio(
                        0,
                        values(i -> ranked.get(i).guesses().stream()
                                .limit(1)
                                .filter(Guess::right)
                                .count()),
                        values(i -> Math.min(1, partners[i]))),
                ratio(1, values(i -> ranked.get(i).count(1, true)), partners),
                ratio(2, right, made),
                ratio(3, right, partners),
                ratio(4, right, values(i -> (made[i] + partners[i]) / 2)),
                MetricEstimate.ofThreshold(bestThreshold(decided), thresholds));
    }

    private double[] values(IntToDoubleFunction ofCase) {
        return IntStream.range(0, judged).mapToDouble(ofCase).toArray();
    }

    private MetricEstimate ratio(int metric, double[] parts, double[] wholes) {
        return MetricEstimate.of(
                METRICS.get(metric),
                judged,
                judge.seed(),
                cases -> Arrays.stream(cases).mapToDouble(i -> parts[i]).sum()
                        / Arrays.stream(cases).mapToDouble(i -> wholes[i]).sum());
    }

    /** The published score with the highest F1, halfway between two guesses. The highest wins a tie. */
    private static int bestThreshold(List<Case> cases) {
        List<Guess> guesses = cases.stream()
                .flatMap(each -> each.guesses().stream())
                .sorted(Comparator.comparingInt(Guess::score).reversed())
                .toList();
        long partners = cases.stream().mapToLong(Case::partners).sum();
        int best = Scores.ONE;
        double bestF1 = 0;
        int right = 0;
        for (int at = 0; at < guesses.size(); at++) {
            right += guesses.get(at).right() ? 1 : 0;
            int next = at + 1 < guesses.size() ? guesses.get(at + 1).score() : 0;
            double f1 = 2.0 * right / (at + 1 + partners);
            if (f1 > bestF1 && next < guesses.get(at).score()) {
                bestF1 = f1;
                best = (guesses.get(at).score() + next + 1) / 2;
            }
        }
        return best;
    }

    @Override
    public int rankingMetric() {
        return METRICS.indexOf("f1");
    }

    /** Finding nothing. */
    @Override
    public List<MetricEstimate> baseline() {
        return METRICS.stream()
                .map(metric -> new MetricEstimate(metric, 0, 0, 0))
                .toList();
    }

    @Override
    public String describe() {
        return Stream.concat(
                        truth.notes().stream(),
                        Stream.of("Judged by " + Plural.number(judged) + " of " + Plural.of(documents, "document")
                                + ". Each fifth got its threshold from the other four."))
                .collect(Collectors.joining(" "));
    }

    @Override
    public List<Guess.CurvePoint> curve() {
        return Guess.curve(
                lastDecided.stream().flatMap(each -> each.guesses().stream()),
                lastDecided.stream().mapToLong(Case::partners).sum());
    }

    @Override
    public String describeCurve() {
        return "A pair is right if --truth lists it.";
    }
}
