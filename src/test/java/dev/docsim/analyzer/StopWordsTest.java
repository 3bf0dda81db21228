package dev.docsim.analyzer;

import static dev.docsim.text.TermKind.LEMMAS;
import static dev.docsim.text.TermKind.STEMS;
import static dev.docsim.text.TermKind.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.text.Language;
import dev.docsim.text.StopWords;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class StopWordsTest {
    @Test
    void englishHasSnowballsWordsAndTheClitics() {
        assertThat(StopWords.DEFAULT.listFor(Language.ENGLISH)).hasSize(174 + 7);
        assertThat(Terms.of(LEMMAS, "We’ve seen Ann's boat; it isn't red."))
                .containsExactly("see", "ann", "boat", "red");
        assertThat(Terms.of(WORDS, "It isn’t red")).containsExactly("red");
    }

    @Test
    void withoutStopWordsNegationStays() {
        assertThat(Terms.of(LEMMAS, StopWords.NONE, "It isn't red, not at all."))
                .containsExactly("it", "be", "not", "red", "not", "at", "all");
    }

    @Test
    void aListMatchesTheTokenOrItsLemma() {
        StopWords list = StopWords.of(List.of("MOUSE", " ran "));
        assertThat(Terms.of(LEMMAS, list, "The mice ran and run.")).containsExactly("the", "and", "run");
        assertThat(Terms.of(STEMS, list, "The mice ran")).containsExactly("the", "mice");
    }

    @Test
    void theNameIdentifiesTheContent() {
        StopWords list = StopWords.of(List.of("b", "Ａ", "b", ""));
        assertThat(list).isEqualTo(StopWords.of(List.of("a", "b"))).isNotEqualTo(StopWords.of(List.of("ab")));
        assertThat(list).hasToString(StopWords.of(List.of("a", "b")).toString());
        assertThat(StopWords.DEFAULT).hasToString("default");
        assertThat(StopWords.of(List.of())).hasToString("none");
    }

    @Test
    void optionsSurviveSerialization() {
        AnalyzerSettings options = Terms.options(Language.GERMAN, StopWords.DEFAULT, WORDS);
        AnalyzerSettings copy = SerializationUtils.roundtrip(options);
        assertThat(copy).isEqualTo(options);
        assertThat(Terms.of(copy, "der Hund")).containsExactly("hund");
    }
}
