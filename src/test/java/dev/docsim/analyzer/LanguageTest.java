package dev.docsim.analyzer;

import static dev.docsim.text.TermKind.STEMS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.UserError;
import dev.docsim.method.MethodOptions;
import dev.docsim.text.Language;
import dev.docsim.text.SampleText;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class LanguageTest {
    @ParameterizedTest
    @EnumSource
    void everyLanguageStemsWithAndWithoutItsList(Language language) {
        assertThat(MethodOptions.LANGUAGE.parse(language.toString())).isEqualTo(language);
        for (StopWords stopWords : List.of(StopWords.DEFAULT, StopWords.NONE)) {
            assertThat(Terms.of(Terms.options(language, stopWords, STEMS), "kiosk"))
                    .hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "de, die Bäume, ein Baum",
        "fr, les chevaux, le cheval",
        "fr, l’école, des écoles",
        "ru, и книги, книга",
        "el, ΤΟ ΠΛΟΙΟ, πλοία",
        "tr, IŞIK, ve ışık"
    })
    void formsOfOneWordMeet(String code, String first, String second) {
        AnalyzerSettings options = Terms.options(MethodOptions.LANGUAGE.parse(code), StopWords.DEFAULT, STEMS);
        assertThat(Terms.of(options, first)).hasSize(1).isEqualTo(Terms.of(options, second));
    }

    @Test
    void thaiIsCutIntoWords() {
        assertThat(Terms.of(Terms.options(Language.THAI, StopWords.NONE, STEMS), "แมวกินปลา"))
                .containsExactly("แมว", "กิน", "ปลา");
    }

    @Test
    void anUnknownCodeIsNoLanguage() {
        assertThatThrownBy(() -> MethodOptions.LANGUAGE.parse("xx")).isInstanceOf(UserError.class);
        assertThat(MethodOptions.LANGUAGE.type().choices()).contains("en").doesNotHaveDuplicates();
    }

    private static Stream<Arguments> sentences() {
        return Fixtures.read(Path.of("src/test/resources/sentences.tsv"))
                .lines()
                .map(line -> Arguments.of(MethodOptions.LANGUAGE.parse(line.split("\t")[0]), line.split("\t")[1]));
    }

    @ParameterizedTest
    @MethodSource("sentences")
    void stemsAreThoseOfLucenesOwnAnalyzer(Language language, String text) {
        // Lucene spells Romanian with cedillas.
        List<String> expected =
                LanguageRules.tokens(language.analyzer(language.stopSet()).tokenStream("", text)).stream()
                        .map(stem -> language == Language.ROMANIAN ? StringUtils.replaceChars(stem, "şţ", "șț") : stem)
                        .toList();

        assertThat(Terms.of(Terms.options(language, StopWords.DEFAULT, STEMS), text))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "ar, ذَهَبَ الْوَلَدُ إِلَى الـــمدرسة, ذهب الولد الى المدرسه",
        "fa, كتاب‌هاي علي ۱۲, کتاب های علی 12",
        "ro, Țările și științele, Ţările şi ştiinţele",
        "de, Müller Straße, Mueller Strasse",
        "el, ΟΔΟΣ ΑΘΗΝΑΣ, οδός Αθηνάς",
        "hi, ज़रूर हिन्दी, जरूर हिंदी",
        "hy, տերև և ծառ, տերեւ եւ ծառ",
        "sr, Београд, Beograd",
        "tr, IŞIK İZMİR, ışık izmir",
        "fr, l’école, école"
    })
    void aLanguagesSpellingsMeetUnderEveryKind(String code, String one, String other) {
        for (StopWords stopWords : List.of(StopWords.DEFAULT, StopWords.NONE)) {
            AnalyzerSettings options =
                    Terms.options(MethodOptions.LANGUAGE.parse(code), stopWords, STEMS, TermKind.WORDS, TermKind.CHARS);
            assertThat(Terms.of(options, one)).isNotEmpty().isEqualTo(Terms.of(options, other));
        }
    }

    @ParameterizedTest
    @MethodSource("sentences")
    void anotherLanguageIsNoticedAndTheRightOneIsNot(Language language, String text) {
        List<String> excerpts = List.of(text, text);

        assertThat(LanguageCheck.advise(excerpts, Language.ENGLISH))
                .get()
                .asString()
                .contains("--language");
        assertThat(LanguageCheck.advise(excerpts, language)).isEmpty();
    }

    @Test
    void theAdviceNamesTheLanguage() {
        assertThat(LanguageCheck.advise(List.of(SampleText.prose(1, 10)), Language.GERMAN))
                .get()
                .asString()
                .endsWith("Try --language en.");
        assertThat(LanguageCheck.advise(
                        List.of("Banco de la Plata SA, Acme Holdings Inc, Van der Berg NV, Nord Bank AG, Harbour "
                                + "Lights Ltd, Blue Ridge Mining Corp, "
                                + "Pacific Growth Fund, Northern Rail plc, Global Water Trust, First Union "
                                + "Capital"),
                        Language.ENGLISH))
                .isEmpty();
    }
}
