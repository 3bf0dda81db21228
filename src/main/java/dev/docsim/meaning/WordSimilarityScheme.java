package dev.docsim.meaning;

import dev.docsim.meaning.HypernymSimilarity.Formula;
import java.util.Locale;

/** The word similarities, by the names that options use. */
public enum WordSimilarityScheme {
    RELATED,
    PATH,
    LEACOCK_CHODOROW,
    WU_PALMER,
    LESK,
    PMI,
    LCS;

    WordSimilarity<?> over(Occurrences corpus) {
        return switch (this) {
            case RELATED -> new RelatedWords();
            case PATH -> new HypernymSimilarity(Formula.PATH);
            case LEACOCK_CHODOROW -> new HypernymSimilarity(Formula.LEACOCK_CHODOROW);
            case WU_PALMER -> new HypernymSimilarity(Formula.WU_PALMER);
            case LESK -> new Lesk();
            case PMI -> new Pmi(corpus);
            case LCS -> new Lcs();
        };
    }

    public boolean needsWordNet() {
        return this != PMI && this != LCS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
