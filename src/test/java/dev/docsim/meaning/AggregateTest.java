package dev.docsim.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.docsim.measure.Contribution;
import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each aggregate against its definition, over dense vectors and a matrix of all words' similarities. */
class AggregateTest {
    private static final List<String> WORDS = List.of("ab", "abc", "bca", "cab", "dd", "abcd", "xyz", "zya", "q");
    private static final List<Aggregate> ALL = List.of(Aggregate.values());

    private static double similarity(String a, String b) {
        return 2.0 * new LongestCommonSubsequence().apply(a, b) / (a.length() + b.length());
    }

    private static Map<String, Float> randomText(Random random) {
        Map<String, Float> text = new LinkedHashMap<>();
        random.ints(1 + random.nextInt(6), 0, WORDS.size())
                .forEach(word -> text.put(WORDS.get(word), 0.1f + random.nextFloat()));
        return text;
    }

    private static WeightedTerms weightedTerms(Map<String, Float> text) {
        return new WeightedTerms(
                text.keySet().stream()
                        .map(word -> Term.key(TermKind.WORDS, word))
                        .toArray(String[]::new),
                ArrayUtils.toPrimitive(text.values().toArray(Float[]::new)));
    }

    private static WeightedTerms weightedTerms(String words) {
        Map<String, Float> text = new LinkedHashMap<>();
        Stream.of(words.split(" ")).forEach(word -> text.put(word, 1f));
        return weightedTerms(text);
    }

    private static double best(String word, Map<String, Float> text) {
        return text.keySet().stream()
                .mapToDouble(other -> similarity(word, other))
                .max()
                .orElseThrow();
    }

    private static double directed(Map<String, Float> from, Map<String, Float> to) {
        return from.keySet().stream()
                        .mapToDouble(word -> from.get(word) * best(word, to))
                        .sum()
                / from.values().stream().mapToDouble(Float::doubleValue).sum();
    }

    private static RealVector vector(ToDoubleFunction<String> entry) {
        return new ArrayRealVector(WORDS.stream().mapToDouble(entry).toArray());
    }

    private static double byDefinition(Aggregate aggregate, Map<String, Float> a, Map<String, Float> b) {
        Predicate<String> joint = word -> a.containsKey(word) || b.containsKey(word);
        RealMatrix s = MatrixUtils.createRealMatrix(WORDS.stream()
                .map(word -> vector(other -> similarity(word, other)).toArray())
                .toArray(double[][]::new));
        RealVector x = vector(word -> a.getOrDefault(word, 0f));
        RealVector y = vector(word -> b.getOrDefault(word, 0f));
        return switch (aggregate) {
            case UNIDIRECTIONAL -> directed(a, b);
            case BIDIRECTIONAL -> (directed(a, b) + directed(b, a)) / 2;
            case COSINE_AGGREGATE ->
                vector(word -> joint.test(word) ? best(word, a) : 0)
                        .cosine(vector(word -> joint.test(word) ? best(word, b) : 0));
            case SOFT_COSINE ->
                Math.min(
                        1,
                        x.dotProduct(s.operate(y))
                                / Math.sqrt(x.dotProduct(s.operate(x)) * y.dotProduct(s.operate(y))));
            case ALIGNMENT -> throw new IllegalArgumentException("It has examples instead");
        };
    }

    @Property(tries = 300, seed = "1")
    void scoresFollowTheDefinitionsAndAreTheSumOfTheirParts(@ForAll long seed) {
        Random random = new Random(seed);
        Map<String, Float> a = randomText(random);
        Map<String, Float> b = randomText(random);
        AggregateScorer aggregateScorer = new AggregateScorer(WordSimilarityScheme.LCS, Occurrences.NONE);
        double[] scores = aggregateScorer.scores(ALL, weightedTerms(a), weightedTerms(b));
        double[] reversed = aggregateScorer.scores(ALL, weightedTerms(b), weightedTerms(a));
        for (Aggregate aggregate : ALL) {
            double score = scores[ALL.indexOf(aggregate)];
            if (aggregate != Aggregate.ALIGNMENT) {
                assertThat(score).as(aggregate.label()).isCloseTo(byDefinition(aggregate, a, b), within(5.1e-7));
            }
            if (aggregate != Aggregate.UNIDIRECTIONAL) {
                assertThat(reversed[ALL.indexOf(aggregate)]).isCloseTo(score, within(1.1e-6));
            }
            assertThat(aggregateScorer.explain(aggregate, weightedTerms(a), weightedTerms(b)).stream()
                            .mapToDouble(Contribution::contribution)
                            .sum())
                    .isCloseTo(score, within(5.1e-7));
        }
        assertThat(aggregateScorer.scores(ALL, weightedTerms(a), weightedTerms(a)))
                .containsOnly(new double[] {1}, within(1e-9));
    }

    /** The made-up words weigh 0.75 each, "not" 0.2, "the" 0.02, and a number that WordNet lacks 1. */
    @Test
    void alignmentWeighsAndPenalises() {
        assertThat(alignment("qq zz", "qq vv")).isEqualTo(0.5);
        assertThat(alignment("the qq", "qq")).isCloseTo(1.5 / 1.52, within(1e-6));
        assertThat(alignment("qq zz vv", "qq zz")).isCloseTo(0.6 * 3 / (0.6 * 3 + 0.75), within(1e-6));
        assertThat(alignment("qq not", "qq")).isCloseTo(0.9 * 1.5 / 1.7, within(1e-6));
        assertThat(alignment("qq 7401", "qq 9283")).isCloseTo(0.95 * 0.95 * 1.5 / 3.5, within(1e-6));
        assertThat(alignment("qq off", "qq on")).isCloseTo(0.8 * 1.5 / 1.9, within(1e-6));
    }

    /**
     * The shared words weigh 0.75 each and, being reversed, have swapped roles and no common phrase. The numbers weigh
     * 1 and have no match.
     */
    @ParameterizedTest
    @CsvSource({"48, 1", "98, 0.25", "498, 0.01", "499, 0"})
    void penaltiesFadeInLongerTexts(int shared, double shortness) {
        List<String> words = IntStream.range(0, shared)
                .mapToObj(i -> "q" + (char) ('а' + i / 24) + (char) ('а' + i % 24))
                .collect(Collectors.toList());
        String first = String.join(" ", words) + " 7401";
        Collections.reverse(words);
        assertThat(alignment(first, String.join(" ", words) + " 9283"))
                .isCloseTo(
                        (1 - 0.1 * shortness) * Math.pow(1 - 0.05 * shortness, 2) * 1.5 * shared / (1.5 * shared + 2),
                        within(1e-6));
    }

    private static double alignment(String a, String b) {
        return new AggregateScorer(WordSimilarityScheme.RELATED, Occurrences.NONE)
                .scores(List.of(Aggregate.ALIGNMENT), weightedTerms(a), weightedTerms(b))[0];
    }

    @Test
    void aScoreWithoutWordsOrWeightsIsUndefined() {
        AggregateScorer aggregateScorer = new AggregateScorer(WordSimilarityScheme.LCS, Occurrences.NONE);
        assertThat(aggregateScorer.scores(ALL, weightedTerms(Map.of()), weightedTerms("ab")))
                .containsOnly(Double.NaN);
        assertThat(aggregateScorer.scores(
                        List.of(Aggregate.BIDIRECTIONAL, Aggregate.SOFT_COSINE),
                        weightedTerms("abc"),
                        weightedTerms(Map.of("ab", 0f))))
                .containsOnly(Double.NaN);
    }
}
