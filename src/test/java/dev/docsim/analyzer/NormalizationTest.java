package dev.docsim.analyzer;

import static dev.docsim.text.TermKind.CHARS;
import static dev.docsim.text.TermKind.LEMMAS;
import static dev.docsim.text.TermKind.STEMS;
import static dev.docsim.text.TermKind.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.UnicodeSet;
import dev.docsim.text.SampleText;
import dev.docsim.text.TermKind;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Ways of typing the same thing give the same terms, under every kind. */
class NormalizationTest {
    private static final UnicodeSet INVISIBLE = new UnicodeSet("[:Default_Ignorable_Code_Point:]").freeze();

    private static List<String> everyKind(String text) {
        return Terms.of(Terms.EVERY_KIND, text);
    }

    @Property(seed = "1", tries = 300)
    void invisibleCharactersChangeNoTerm(@ForAll long seed) {
        Random random = new Random(seed);
        String text = SampleText.prose(seed, 2) + " cafe\u0301 北京大学 C++ 👍 #tag กำลังทำงาน";
        StringBuilder littered = new StringBuilder();
        text.codePoints().forEach(c -> {
            littered.appendCodePoint(c);
            if (random.nextInt(8) == 0) {
                // Most of the set is unassigned tags, so a range is drawn first.
                int range = random.nextInt(INVISIBLE.getRangeCount());
                littered.appendCodePoint(
                        random.nextInt(INVISIBLE.getRangeStart(range), INVISIBLE.getRangeEnd(range) + 1));
            }
        });

        assertThat(everyKind(littered.toString())).isEqualTo(everyKind(text));
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "#sourdough #Breads#rye (#food), sourdough Breads rye ( food)",
                "Acme™ tools®, Acme tools ®",
                "don´t, don't",
                "a \033[1;31mred\033[0m fox, a red fox",
                "❤️, ❤"
            })
    void twoSpellingsMeet(String one, String other) {
        assertThat(everyKind(one)).isNotEmpty().isEqualTo(everyKind(other));
    }

    @ParameterizedTest
    @EnumSource(names = {"LEMMAS", "STEMS", "WORDS"})
    void symbolsAndEmojiTellTermsApart(TermKind kind) {
        assertThat(Terms.of(kind, "C/C++, (c#) F#. C++17 g++ Ｃ＃ A+ 1+2 x+y"))
                .containsExactly(
                        "c",
                        "c++",
                        "c#",
                        "f#",
                        "c++",
                        "17",
                        "g++",
                        "c#",
                        "a+",
                        "1",
                        kind == LEMMAS ? "+2" : "2",
                        "x",
                        "y");
        assertThat(Terms.of(kind, "good👍🏽👎 🇫🇷🇩🇪 © ▪")).containsExactly("good", "👍🏽", "👎", "🇫🇷", "🇩🇪");
    }

    @ParameterizedTest
    @CsvSource({
        "Café Éléphant, cafe elephant", "Łódź Ærø Đà Nẵng, LODZ AERO DA NANG", "Weißbier, WEISSBIER",
                "Οδός Αθηνάς, ΟΔΟΣ ΑΘΗΝΑΣ",
        "İstanbul ışık, Istanbul isik", "Пётр за\u0301мок, петр замок", "שָׁלוֹם, שלום", "مُحَمَّــد أحمد, محمد احمد"
    })
    void trigramsFoldAccentsAndCase(String marked, String plain) {
        assertThat(Terms.of(CHARS, marked)).isNotEmpty().isEqualTo(Terms.of(CHARS, plain));
    }

    @ParameterizedTest
    @CsvSource({"काम, कम", "दिन, दीन", "がき, かき", "パン, ハン", "ข้าว, ขาว", "мой, мои", "한국, 항국", "C++, C#"})
    void trigramsKeepTheMarksThatTellWordsApart(String one, String other) {
        assertThat(Terms.of(CHARS, one)).isNotEqualTo(Terms.of(CHARS, other));
    }

    @ParameterizedTest
    @EnumSource(names = {"LEMMAS", "STEMS", "WORDS"})
    void theOtherKindsKeepTheirAccents(TermKind kind) {
        assertThat(Terms.of(kind, "café")).containsExactly("café");
    }

    @Test
    void scriptsWithoutSpacesAreCutIntoWordsUnderAnyLanguage() {
        assertThat(Terms.of(WORDS, "แมวในน้ำ"))
                .containsExactly("แมว", "ใน", "น้ำ")
                .isEqualTo(Terms.of(STEMS, "แมวในน\u0E4D\u0E49\u0E32"));
        assertThat(Terms.of(WORDS, "ខ្ញុំ\u200Bចូលចិត្ត\u200Bឆ្មា")).hasSizeGreaterThan(2);
    }
}
