package dev.docsim.method;

import static java.util.Objects.requireNonNull;

import dev.docsim.embedding.Embedding;
import dev.docsim.kernel.Block;
import dev.docsim.kernel.ExactScorer;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.meaning.Aggregate;
import dev.docsim.meaning.AggregateScorer;
import dev.docsim.meaning.Occurrences;
import dev.docsim.meaning.WeightedTerms;
import dev.docsim.measure.Contribution;
import dev.docsim.measure.Scores;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scores chosen pairs of documents under all of a method's measures. Not thread-safe. */
public final class PairScorer {
    private final Method method;
    private final VectorSpace space;
    private final List<Aggregate> aggregates;
    private final @Nullable AggregateScorer aggregateScorer;

    /** A document to score. Its vector and its features are each asked for only if some measure needs them. */
    public interface Text {
        WeightVector vector();

        Features features();

        /** Equal for equal texts. */
        Object identity();
    }

    /** What the word-by-word measures need of a text. */
    public record Features(WeightedTerms terms, Embedding embedding) implements Serializable {
        public static final Features NONE =
                new Features(new WeightedTerms(new String[0], new float[0]), Embedding.NONE);
    }

    /** Two texts, by their places in a list. */
    public record Pair(int first, int second) {}

    public PairScorer(Method method, VectorSpace space, Occurrences corpus) {
        this.method = method;
        this.space = space;
        this.aggregates = method.aggregates();
        this.aggregateScorer = aggregates.isEmpty() ? null : new AggregateScorer(method.wordSimilarity(), corpus);
    }

    /** The published scores, indexed by the method's column and then by pair. */
    public int[][] scores(List<? extends Text> texts, List<Pair> pairs) {
        return withAggregates(
                aggregates.size() < method.columns().size() ? ofVectors(texts, pairs) : new int[0][],
                pairs.size(),
                pair -> texts.get(pairs.get(pair).first()).features(),
                pair -> texts.get(pairs.get(pair).second()).features());
    }

    /** The published scores under the vector measures alone, indexed by measure and then by pair. */
    public int[][] ofVectors(List<? extends Text> texts, List<Pair> pairs) {
        Block block = new Block(texts.stream().map(Text::vector).toList(), space);
        ExactScorer scorer = new ExactScorer(block, block);
        int[][] scores = new int[space.measures().size()][pairs.size()];
        for (int i = 0; i < pairs.size(); i++) {
            Pair pair = pairs.get(i);
            // Equal texts count as one document. Its vector omits the terms unique to it, so would score below 1.
            Object identity = texts.get(pair.first).identity();
            boolean sameText = identity.equals(texts.get(pair.second).identity());
            for (int measure = 0; measure < scores.length; measure++) {
                int score = scorer.score(pair.first, pair.second, measure);
                scores[measure][i] = sameText && score != Scores.UNDEFINED ? Scores.ONE : score;
            }
        }
        return scores;
    }

    /** Computes the word-by-word scores, and merges them with the vectors' in the order of the columns. */
    public int[][] withAggregates(
            int[][] ofVectors, int pairs, IntFunction<Features> first, IntFunction<Features> second) {
        int[][] aggregateScores = new int[aggregates.size()][pairs];
        for (int pair = 0; aggregateScorer != null && pair < pairs; pair++) {
            Features a = first.apply(pair);
            Features b = second.apply(pair);
            double[] scores = aggregateScorer.scores(aggregates, a.terms(), b.terms());
            for (int i = 0; i < scores.length; i++) {
                aggregateScores[i][pair] = published(scores[i], a, b);
            }
        }
        return method.columns().stream()
                .map(column -> column instanceof Aggregate
                        ? aggregateScores[aggregates.indexOf(column)]
                        : ofVectors[space.measures().indexOf(column)])
                .toArray(int[][]::new);
    }

    /** The score of the words is NaN where it is undefined. */
    private int published(double ofWords, Features a, Features b) {
        EmbeddingBlend blend = method.embedding();
        if (blend == null) {
            return Double.isNaN(ofWords) ? Scores.UNDEFINED : Scores.round(ofWords);
        }
        if (Stream.of(a, b)
                .anyMatch(text -> text.embedding().isEmpty() && (text.terms().size() == 0 || !blend.needsTerms()))) {
            return Scores.UNDEFINED;
        }
        return Scores.round((Double.isNaN(ofWords) ? 0 : (1 - blend.weight()) * ofWords)
                + blend.weight() * a.embedding().cosine(b.embedding()));
    }

    /** The parts of a pair's score under an aggregate. */
    public List<Contribution> explain(Aggregate aggregate, Text first, Text second) {
        Features a = first.features();
        Features b = second.features();
        double weight = method.embedding() == null ? 0 : method.embedding().weight();
        List<Contribution> all = new ArrayList<>();
        if (a.terms().size() > 0 && b.terms().size() > 0 && weight < 1) {
            for (Contribution each : requireNonNull(aggregateScorer).explain(aggregate, a.terms(), b.terms())) {
                all.add(new Contribution(each.kind(), each.term(), (1 - weight) * each.contribution()));
            }
        }
        if (weight > 0) {
            all.add(Contribution.ofEmbedding(weight * a.embedding().cosine(b.embedding())));
        }
        return all;
    }
}
