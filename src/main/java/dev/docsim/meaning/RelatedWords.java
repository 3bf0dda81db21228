package dev.docsim.meaning;

import dev.docsim.text.TermKind;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The higher of two signs that words are related, and 0 for opposites. By meaning: 2⁻ᵈ, for d steps between their
 * commonest senses. By spelling: the Dice coefficient of their trigrams.
 */
final class RelatedWords implements WordSimilarity<RelatedWords.Profile> {
    private final FeatureIndex bySense = new FeatureIndex();
    private final FeatureIndex byTrigram = new FeatureIndex();
    private List<Profile> text = List.of();

    /** The {@code length} counts repeated trigrams too. */
    record Profile(WordNetRelatives relatives, WordFeatures trigrams, int length) {}

    @Override
    public Profile profile(TermKind kind, String word) {
        int[] letters = (" " + word + " ").codePoints().toArray();
        WordFeatures trigrams = WordFeatures.counting(IntStream.range(2, letters.length)
                .mapToLong(end -> (long) letters[end - 2] << 42 | (long) letters[end - 1] << 21 | letters[end]));
        return new Profile(WordNetRelatives.of(word), trigrams, letters.length - 2);
    }

    @Override
    public void setText(List<Profile> words) {
        text = words;
        bySense.index(words, word -> word.relatives.ancestors());
        byTrigram.index(words, Profile::trigrams);
    }

    @Override
    public void compare(Profile word, int count, double[] similarities) {
        byTrigram.forEachShared(
                word.trigrams, (other, trigram, own, others) -> similarities[other] += Math.min(own, others));
        for (int i = 0; i < count; i++) {
            if (similarities[i] > 0) {
                similarities[i] = 2 * similarities[i] / (word.length + text.get(i).length);
            }
        }
        bySense.forEachShared(
                word.relatives.ancestors(),
                (other, sense, steps, otherSteps) ->
                        similarities[other] = Math.max(similarities[other], 1.0 / (1 << (steps + otherSteps))));
        for (int i = 0; i < count; i++) {
            if (similarities[i] > 0 && word.relatives.opposes(text.get(i).relatives)) {
                similarities[i] = 0;
            }
        }
    }
}
