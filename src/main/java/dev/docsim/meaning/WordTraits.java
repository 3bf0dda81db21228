package dev.docsim.meaning;

import dev.docsim.text.Language;
import dev.docsim.text.StopWords;
import java.util.Map;
import java.util.Set;

/**
 * The properties of an English word that {@link Alignment} uses. They do not depend on the corpus.
 *
 * @param weight how informative the word is, up to 1
 * @param isFiller whether it is an article, "be" or "'s"
 * @param canTakeRole whether it can be a subject or an object: a pronoun, or any word but a stop word
 */
record WordTraits(
        double weight,
        boolean isFiller,
        boolean canTakeRole,
        boolean isNegation,
        boolean isNumber,
        WordNetRelatives relatives) {
    private static final Set<String> PRONOUNS = Set.of("i", "you", "he", "she", "it", "we", "they");
    private static final Set<String> NEGATIONS =
            Set.of("not", "n't", "no", "never", "nor", "neither", "none", "nobody", "nothing", "without", "cannot");
    private static final Set<String> FILLERS = Set.of("a", "an", "the", "be", "'s");
    private static final Set<String> STOP_WORDS = StopWords.DEFAULT.listFor(Language.ENGLISH);

    private static final Map<String, Integer> COUNTS = WordNet.counts();

    private static final double FILLER_WEIGHT = 0.02;
    private static final double STOP_WORD_WEIGHT = 0.2;
    /**
     * For words not in WordNet. Below 1, since sentences on one story share its names even if they differ in meaning.
     */
    private static final double NAME_WEIGHT = 0.75;

    static WordTraits of(String word) {
        WordNetRelatives relatives = WordNetRelatives.of(word);
        boolean isNumber = word.chars().anyMatch(Character::isDigit);
        return new WordTraits(
                weight(word, !isNumber && relatives.ancestors().size() == 0),
                FILLERS.contains(word),
                PRONOUNS.contains(word) || !STOP_WORDS.contains(word),
                NEGATIONS.contains(word) || word.endsWith("n't"),
                isNumber,
                relatives);
    }

    private static double weight(String word, boolean isName) {
        if (FILLERS.contains(word)) {
            return FILLER_WEIGHT;
        }
        if (STOP_WORDS.contains(word)) {
            return STOP_WORD_WEIGHT;
        }
        return isName ? NAME_WEIGHT : rarity(COUNTS.getOrDefault(word, 0)) / rarity(0);
    }

    /** An IDF from WordNet's counts, smoothed since they come from few texts. */
    private static double rarity(int count) {
        return StrictMath.log(1 + 10_000.0 / (count + 20));
    }
}
