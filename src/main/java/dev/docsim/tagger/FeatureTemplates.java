package dev.docsim.tagger;

import java.util.stream.IntStream;

/** The numbers of the feature templates in CoreNLP's {@code english-left3words-distsim} model. */
final class FeatureTemplates {
    static final int LEFT_WORD = 0;
    static final int WORD = 1;
    static final int RIGHT_WORD = 2;
    static final int TWO_PREVIOUS_TAGS = 3;
    static final int PREVIOUS_TAG = 4;

    // The rest count only where the word being tagged is rare.
    static final int LEFT_SHAPE = 5;
    static final int SHAPE = 6;
    static final int RIGHT_SHAPE = 7;
    static final int LEFT_CLUSTER = 8;
    static final int CLUSTER = 9;
    static final int RIGHT_CLUSTER = 10;
    static final int THREE_CLUSTERS = 11;
    static final int HAS_CAPITAL = 12;
    static final int COMPANY_NAME = 16;
    static final int FIRST_WORD_LOWERED_TAG = 19;
    static final int LATER_WORD_LOWERED_TAG = 20;
    static final int FIRST_WORD_HAS_CAPITAL = 21;
    static final int COUNT = 44;

    /** The templates that read only the word's spelling: capitals, digits, hyphens, affixes and a finer shape. */
    static final int[] LETTERS = IntStream.concat(IntStream.of(12, 13, 14, 15, 17, 18), IntStream.range(22, COUNT))
            .toArray();

    /** The value of a yes-or-no template that holds. */
    static final String YES = "1";

    private FeatureTemplates() {}
}
