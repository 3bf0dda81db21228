package dev.docsim.meaning;

import dev.docsim.measure.Scoring;
import java.util.Locale;

/** A similarity of two texts that is made from the similarities of their words. Immutable. */
public enum Aggregate implements Scoring {
    ALIGNMENT {
        @Override
        void accumulate(TextPair<?> pair, ScoreAccumulator score) {
            Alignment.accumulate(pair, score);
        }
    },
    /** The mean of {@link #UNIDIRECTIONAL} in both directions, after Mihalcea. */
    BIDIRECTIONAL {
        @Override
        void accumulate(TextPair<?> pair, ScoreAccumulator score) {
            addMatches(pair, pair.first, 0.5, score);
            addMatches(pair, pair.second, 0.5, score);
        }
    },
    /** The weighted mean, over the first text's words, of each one's best match in the second. */
    UNIDIRECTIONAL {
        @Override
        void accumulate(TextPair<?> pair, ScoreAccumulator score) {
            addMatches(pair, pair.first, 1, score);
        }
    },
    /** The cosine over both texts' words, where a text's entry for a word is its best match's similarity, after Li. */
    COSINE_AGGREGATE {
        @Override
        void accumulate(TextPair<?> pair, ScoreAccumulator score) {
            double first = pair.first.size();
            double second = pair.second.size();
            for (int word = 0; word < pair.size(); word++) {
                double square = pair.isShared(word) ? 0 : pair.bestSimilarity(word) * pair.bestSimilarity(word);
                first += pair.isInFirst(word) ? 0 : square;
                second += pair.isInFirst(word) ? square : 0;
            }
            for (int word = 0; word < pair.size(); word++) {
                score.addMatch(word, pair.match(word), pair.bestSimilarity(word) / Math.sqrt(first * second));
            }
        }
    },
    /** aSb / √(aSa · bSb), where S has the similarity of each two words. */
    SOFT_COSINE {
        @Override
        void accumulate(TextPair<?> pair, ScoreAccumulator score) {
            double norms = Math.sqrt(softSquaredNorm(pair, pair.first) * softSquaredNorm(pair, pair.second));
            for (int i = 0; i < pair.first.size(); i++) {
                int word = pair.first.words()[i];
                double matched = softWeight(pair, word, pair.second, pair.second.size());
                score.addMatch(word, word, pair.first.weights()[i] * matched / norms);
            }
            // The score can exceed 1, since S need not be positive definite.
            if (score.total() > 1) {
                score.addCorrection("limit of 1", 1 - score.total());
            }
        }
    };

    /** Adds up the score of two texts that have words. The total is NaN where the score is undefined. */
    abstract void accumulate(TextPair<?> pair, ScoreAccumulator score);

    /** Whether its time grows with the product of the texts' lengths, however long they are. */
    public boolean isQuadratic() {
        return this != ALIGNMENT;
    }

    @Override
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static void addMatches(TextPair<?> pair, TextPair.Text text, double share, ScoreAccumulator score) {
        double total = 0;
        for (float weight : text.weights()) {
            total += weight;
        }
        for (int i = 0; i < text.size(); i++) {
            int word = text.words()[i];
            score.addMatch(word, pair.match(word), share * text.weights()[i] * pair.bestSimilarity(word) / total);
        }
    }

    private static double softSquaredNorm(TextPair<?> pair, TextPair.Text text) {
        double square = 0;
        for (int i = 0; i < text.size(); i++) {
            square += text.weights()[i] * (text.weights()[i] + 2 * softWeight(pair, text.words()[i], text, i));
        }
        return square;
    }

    /** The sum over the text's first {@code count} words of their weight times their similarity to {@code word}. */
    private static double softWeight(TextPair<?> pair, int word, TextPair.Text text, int count) {
        double[] similarities = pair.similarities(word, text, count);
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += text.weights()[i] * similarities[i];
        }
        return sum;
    }
}
