package dev.docsim.meaning;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.measure.Contribution;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Scores pairs of texts under {@link Aggregate}s, and caches each word's profile. Not thread-safe. */
public final class AggregateScorer {
    /** The most distinct terms in one text: more than a long novel has. Two such texts take tens of seconds. */
    private static final int MAX_TERMS = 20_000;

    private static final int MAX_CACHED_WORDS = 200_000;

    private final WordCache<?> wordCache;

    private record WordCache<P>(WordSimilarity<P> similarity, Map<String, Word<P>> words) {
        TextPair<P> compare(WeightedTerms a, WeightedTerms b) {
            if (words.size() > MAX_CACHED_WORDS) {
                words.clear();
            }
            Function<String, Word<P>> find = key -> words.computeIfAbsent(key, unknown -> new Word<>(key, similarity));
            return new TextPair<>(a.withPlainNumbers(), b.withPlainNumbers(), find, similarity);
        }
    }

    public AggregateScorer(WordSimilarityScheme similarity, Occurrences corpus) {
        wordCache = new WordCache<>(similarity.over(corpus), new HashMap<>());
    }

    /** Loads WordNet ahead of use, by looking up a word that occurs in every part of speech. */
    public static void preload() {
        WordTraits.of("well");
    }

    /** The score under each aggregate; NaN where it is undefined. */
    public double[] scores(List<Aggregate> aggregates, WeightedTerms a, WeightedTerms b) {
        double[] scores = new double[aggregates.size()];
        Arrays.fill(scores, Double.NaN);
        if (a.size() > 0 && b.size() > 0) {
            checkLength(aggregates, Math.max(a.size(), b.size()));
            TextPair<?> pair = wordCache.compare(a, b);
            for (int i = 0; i < scores.length; i++) {
                ScoreAccumulator score = new ScoreAccumulator();
                aggregates.get(i).accumulate(pair, score);
                scores[i] = score.total();
            }
        }
        return scores;
    }

    private static void checkLength(List<Aggregate> aggregates, int terms) {
        if (terms > MAX_TERMS && aggregates.stream().anyMatch(Aggregate::isQuadratic)) {
            throw new UserError(
                    "A text has " + Plural.number(terms) + " different terms, and comparing each with each takes up to "
                            + Plural.number(MAX_TERMS) + ". Use --measure cosine.");
        }
    }

    /** The contributions to a score, which must be defined. */
    public List<Contribution> explain(Aggregate aggregate, WeightedTerms a, WeightedTerms b) {
        TextPair<?> pair = wordCache.compare(a, b);
        ItemizedScore itemized = new ItemizedScore(pair);
        aggregate.accumulate(pair, itemized);
        return itemized.contributions();
    }
}
