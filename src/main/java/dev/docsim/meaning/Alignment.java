package dev.docsim.meaning;

import java.util.Arrays;

/**
 * The share of two English texts that has a match in the other, less penalties where they contradict each other. Words
 * weigh by their {@link WordTraits}, so the score depends on the two texts alone.
 */
final class Alignment {
    /** Words that are adjacent in both texts tend to be one name or idiom, so they count as less than two matches. */
    private static final double PHRASE_DISCOUNT = 0.4;

    private static final double NEGATION_PENALTY = 0.1;
    private static final double OPPOSITES_PENALTY = 0.2;
    private static final double SWAPPED_ROLES_PENALTY = 0.1;
    private static final double NUMBER_PENALTY = 0.05;

    /** Up to this many distinct words, about two long sentences, near matches and penalties count in full. */
    private static final double SHORT_PAIR_WORDS = 50;

    /** Beyond this many, {@link #shortness} would be below 0.01, which is not worth the search for near matches. */
    private static final int LONG_PAIR_WORDS = 500;

    private Alignment() {}

    static void accumulate(TextPair<?> pair, ScoreAccumulator score) {
        double shortness = shortness(pair);
        double[] weights = weights(pair, shortness);
        double total = 0;
        for (double weight : weights) {
            total += weight;
        }
        for (int word = 0; word < pair.size(); word++) {
            if (pair.isShared(word)) {
                score.addMatch(word, word, weights[word] / total);
            } else if (shortness > 0) {
                score.addMatch(word, pair.match(word), shortness * pair.bestSimilarity(word) * weights[word] / total);
            }
        }
        if (shortness > 0) {
            penalise(pair, shortness, score);
        }
    }

    /** The factor for near matches and penalties. It falls from 1 to 0, since in long texts they occur by chance. */
    private static double shortness(TextPair<?> pair) {
        double ratio = Math.min(1, SHORT_PAIR_WORDS / pair.size());
        return pair.size() > LONG_PAIR_WORDS ? 0 : ratio * ratio;
    }

    private static void penalise(TextPair<?> pair, double shortness, ScoreAccumulator score) {
        if (isNegated(pair, pair.first) != isNegated(pair, pair.second)) {
            score.addCorrection("negation", -NEGATION_PENALTY * shortness * score.total());
        }
        if (hasOpposites(pair)) {
            score.addCorrection("opposites", -OPPOSITES_PENALTY * shortness * score.total());
        }
        if (SwappedRoles.occur(pair)) {
            score.addCorrection("swapped roles", -SWAPPED_ROLES_PENALTY * shortness * score.total());
        }
        for (int word = 0; word < pair.size(); word++) {
            if (pair.word(word).traits().isNumber() && pair.bestSimilarity(word) < 1) {
                score.addCorrection("number " + pair.word(word).text, -NUMBER_PENALTY * shortness * score.total());
            }
        }
    }

    /** A shared word counts for both texts. */
    private static double[] weights(TextPair<?> pair, double shortness) {
        double[] weights = new double[pair.size()];
        Arrays.setAll(weights, word -> pair.word(word).traits().weight() * (pair.isShared(word) ? 2 : 1));
        int[] second = pair.second.words();
        for (int i = 1; i < second.length; i++) {
            // The first text's words are numbered in its order.
            if (pair.isShared(second[i]) && second[i] == second[i - 1] + 1) {
                weights[second[i - 1]] *= 1 - PHRASE_DISCOUNT * shortness;
                weights[second[i]] *= 1 - PHRASE_DISCOUNT * shortness;
            }
        }
        return weights;
    }

    private static boolean isNegated(TextPair<?> pair, TextPair.Text text) {
        return Arrays.stream(text.words())
                .anyMatch(word -> pair.word(word).traits().isNegation());
    }

    /** Whether a word that only one text has is the opposite of a word that only the other has. */
    private static boolean hasOpposites(TextPair<?> pair) {
        for (int a = 0; a < pair.first.size(); a++) {
            WordNetRelatives relatives = pair.word(a).traits().relatives();
            for (int b = pair.first.size(); b < pair.size() && !pair.isShared(a); b++) {
                if (relatives.opposes(pair.word(b).traits().relatives())) {
                    return true;
                }
            }
        }
        return false;
    }
}
