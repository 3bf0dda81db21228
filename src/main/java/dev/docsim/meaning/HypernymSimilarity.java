package dev.docsim.meaning;

import dev.docsim.text.TermKind;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The similarities that count the d steps between two words' closest senses, up and down WordNet's hypernyms. */
final class HypernymSimilarity implements WordSimilarity<WordFeatures> {
    static final int MAX_NOUN_DEPTH = 20;
    static final int MAX_VERB_DEPTH = 13;

    private static final double[] LOGS = IntStream.rangeClosed(0, 2 * MAX_NOUN_DEPTH)
            .mapToDouble(StrictMath::log)
            .toArray();

    private final Formula formula;
    private final FeatureIndex index = new FeatureIndex();

    /** The similarity by way of one common ancestor. The best of them counts. */
    enum Formula {
        /** 1 / (1 + d). */
        PATH,
        /** −ln((d + 1) / 2D), over its highest value, ln 2D. D is the depth of the whole hierarchy. */
        LEACOCK_CHODOROW,
        /** 2h / (2h + d), where h is the depth of the common ancestor. */
        WU_PALMER
    }

    HypernymSimilarity(Formula formula) {
        this.formula = formula;
    }

    @Override
    public WordFeatures profile(TermKind kind, String word) {
        return Ancestors.of(WordNet.senses(word), WordNet.HYPERNYMS, Integer.MAX_VALUE);
    }

    @Override
    public void setText(List<WordFeatures> words) {
        index.index(words, Function.identity());
    }

    @Override
    public void compare(WordFeatures word, int count, double[] similarities) {
        index.forEachShared(
                word,
                (other, ancestor, steps, otherSteps) -> similarities[other] =
                        Math.max(similarities[other], through((int) ancestor, steps + otherSteps)));
    }

    private double through(int ancestor, int steps) {
        return switch (formula) {
            case PATH -> 1.0 / (1 + steps);
            case LEACOCK_CHODOROW ->
                1 - LOGS[steps + 1] / LOGS[2 * (WordNet.isVerb(ancestor) ? MAX_VERB_DEPTH : MAX_NOUN_DEPTH)];
            case WU_PALMER -> {
                double depths = 2.0 * WordNet.depth(ancestor);
                yield depths / (depths + steps);
            }
        };
    }
}
