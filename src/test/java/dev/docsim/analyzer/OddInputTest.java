package dev.docsim.analyzer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.text.TermKind;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OddInputTest {
    @ParameterizedTest
    @EnumSource(names = {"LEMMAS", "STEMS", "WORDS"})
    void controlsAndSurrogatesAreNoTerms(TermKind kind) {
        assertThat(Terms.of(kind, "oak\u0000elm \u001b \ud83d ash\udc00 \uFFFD fir"))
                .containsExactly("oak", "elm", "ash", "fir");
        assertThat(Terms.of(kind, "")).isEmpty();
        assertThat(Terms.of(kind, " \n ?! ")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"x", "<", "<a ", "@", "%", "a-", ". ", "1 ", "Mr. ", "big ", "zq ", "🌲", "𐐀", "\u0301\u0323"})
    void theWordsAroundALongRunSurvive(String unit) {
        assertThat(Terms.of(Terms.EVERY_KIND, "oak " + unit.repeat(20_000) + " elm"))
                .contains("oak", "elm");
    }

    @Test
    void aMarkupTagWithATabStaysWhole() {
        assertThat(Terms.of(TermKind.LEMMAS, "oak <!note\tone> elm")).containsExactly("oak", "<!note\tone>", "elm");
    }

    @Test
    void aBlobGivesTermsOfBoundedLength() {
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        assertThat(Terms.of(TermKind.LEMMAS, Base64.getEncoder().encodeToString(noise)))
                .isNotEmpty()
                .allMatch(term -> term.length() <= 1024);
    }

    @Property(seed = "1", tries = 2000)
    void everyTermIsWellFormed(@ForAll("noise") String text) {
        assertThat(Terms.of(Terms.EVERY_KIND, text))
                .allMatch(term -> !term.isEmpty() && UTF_8.newEncoder().canEncode(term));
    }

    @Provide
    Arbitrary<String> noise() {
        Arbitrary<String> pieces = Arbitraries.oneOf(
                Arbitraries.integers().between(0, 0x7f).map(Character::toString),
                Arbitraries.integers().between(0, 0x2ffff).map(Character::toString),
                Arbitraries.of(
                        List.of(" ", "\ud83d", "\udc00", "𐐀", "🌲", "\u00ad", "ing", "s", "n't", "-", ".", "<a")));
        return pieces.list().ofMaxSize(30).map(parts -> String.join("", parts));
    }
}
