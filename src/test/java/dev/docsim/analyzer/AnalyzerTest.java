package dev.docsim.analyzer;

import static dev.docsim.text.TermKind.CHARS;
import static dev.docsim.text.TermKind.LEMMAS;
import static dev.docsim.text.TermKind.NOUN_PHRASES;
import static dev.docsim.text.TermKind.NOUN_PHRASE_WORDS;
import static dev.docsim.text.TermKind.STEMS;
import static dev.docsim.text.TermKind.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.text.SampleText;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AnalyzerTest {
    @Test
    void lemmasFollowTheTag() {
        assertThat(Terms.of(LEMMAS, "The geese were meeting us after the meeting."))
                .containsExactly("goose", "meet", "meeting");
    }

    @Test
    void addressesStayWholeAndHyphensSplit() {
        assertThat(Terms.of(LEMMAS, "Mail ann@example.org about the well-known https://example.org/a-b page."))
                .containsExactly("mail", "ann@example.org", "well", "know", "https://example.org/a-b", "page");
    }

    @Test
    void aFinalLineBreakChangesNothing() {
        String text = "Read www.example.org/tides";
        assertThat(Terms.of(LEMMAS, text))
                .isEqualTo(Terms.of(LEMMAS, text + "\n"))
                .endsWith("www.example.org/tides");
    }

    @Test
    void aFinalSigmaIsTheSameInCapitals() {
        assertThat(Terms.of(WORDS, "ΣΕΙΣΜΟΣ σεισμος")).containsExactly("σεισμος", "σεισμος");
    }

    @Test
    void aPhraseKeepsItsPrepositionButItsWordsDoNot() {
        String text = "We measured the average depth of cold lakes.";
        assertThat(Terms.of(NOUN_PHRASES, text)).containsExactly("average depth of cold lake");
        assertThat(Terms.of(NOUN_PHRASE_WORDS, text)).containsExactly("average", "depth", "cold", "lake");
    }

    @Test
    void aPhraseEndsWithItsSentence() {
        assertThat(Terms.of(NOUN_PHRASES, "We sell apples. Pears are scarce.")).containsExactly("apple", "pear");
    }

    @Test
    void stemsWordsAndTrigrams() {
        assertThat(Terms.of(STEMS, "The baker’s ovens were cooling")).containsExactly("baker", "oven", "cool");
        assertThat(Terms.of(WORDS, "The baker’s ovens were cooling")).containsExactly("baker's", "ovens", "cooling");
        assertThat(Terms.of(CHARS, "the Oven x")).containsExactly(" ov", "ove", "ven", "en ", " x ");
    }

    @ParameterizedTest
    @EnumSource(names = {"LEMMAS", "STEMS", "WORDS"})
    void textIsNormalisedAndLowerCased(TermKind kind) {
        assertThat(Terms.of(kind, "ＦＩＳＨ, ﬁsh; Поезд πλοίο")).containsExactly("fish", "fish", "поезд", "πλοίο");
    }

    @ParameterizedTest
    @EnumSource(names = {"LEMMAS", "STEMS", "WORDS"})
    void chineseAndJapaneseBecomePairs(TermKind kind) {
        assertThat(Terms.of(kind, "北京大学。山、コーヒーとmilk𠮷田"))
                .containsExactly("北京", "京大", "大学", "山", "コー", "ーヒ", "ヒー", "ーと", "milk", "𠮷田");
    }

    @Test
    void noPairIsLostInALongRun() {
        assertThat(Terms.of(WORDS, "山川".repeat(5000))).hasSize(9999).containsOnly("山川", "川山");
    }

    @ParameterizedTest
    @EnumSource(names = {"LEMMAS", "WORDS"})
    void noWordIsCutInALongText(TermKind kind) {
        assertThat(Terms.of(kind, "harbor ".repeat(30_000))).hasSize(30_000).containsOnly("harbor");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SHINGLE_HASHES")
    void aKindIsTheSameAloneAndAmongOthers(TermKind kind) {
        String text = SampleText.prose(1, 20);
        List<String> amongOthers = new ArrayList<>();
        new Analyzer(Terms.EVERY_KIND).analyze(text, (found, term) -> {
            if (found == kind) {
                amongOthers.add(term);
            }
        });
        assertThat(Terms.of(kind, StopWords.NONE, text)).isNotEmpty().isEqualTo(amongOthers);
    }

    @Test
    void termsDoNotDependOnEarlierTextsOrThreads() {
        List<String> texts = IntStream.range(0, 60)
                .mapToObj(seed -> SampleText.jumble(seed, 300))
                .toList();
        Terms.forgetCaches();
        List<List<String>> inOrder =
                texts.stream().map(text -> Terms.of(Terms.EVERY_KIND, text)).toList();
        Terms.forgetCaches();
        IntStream.range(0, texts.size())
                .map(i -> texts.size() - 1 - i)
                .parallel()
                .forEach(i -> {
                    assertThat(Terms.of(Terms.EVERY_KIND, texts.get(i))).isEqualTo(inOrder.get(i));
                });
    }

    @Test
    void termsDoNotDependOnTheLocale() {
        String text = "I WAS SITTING IN ILLINOIS. Indians Imitated İzmir's IRISES. " + SampleText.jumble(1, 2000);
        String shouted = text + text.toUpperCase(Locale.ROOT);
        List<String> expected = Terms.of(Terms.EVERY_KIND, shouted);
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            Terms.forgetCaches();
            assertThat(Terms.of(Terms.EVERY_KIND, shouted)).isEqualTo(expected).contains("sit", "illinois");
        } finally {
            Locale.setDefault(before);
        }
    }
}
