package dev.docsim.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.markup.IgnoredPatterns;
import dev.docsim.markup.Markup;
import dev.docsim.tagger.NounPhraseFilter;
import dev.docsim.text.Language;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShingleSymbolsTest {
    private static AnalyzerSettings createSettings(TermKind kind, int shingleSize) {
        return new AnalyzerSettings(
                List.of(kind),
                NounPhraseFilter.NOUNS,
                shingleSize,
                Language.ENGLISH,
                StopWords.NONE,
                Markup.NONE,
                IgnoredPatterns.NONE);
    }

    private static List<String> tokenize(String text) {
        List<String> tokens = new ArrayList<>();
        new Analyzer(createSettings(TermKind.SHINGLES, 1)).analyze(text, (kind, token) -> tokens.add(token));
        return tokens;
    }

    private static List<Long> hashShingles(String text) {
        List<Long> hashes = new ArrayList<>();
        new Analyzer(createSettings(TermKind.SHINGLE_HASHES, 3)).analyze(text, new TermSink() {
            @Override
            public void accept(TermKind kind, String term) {
                throw new AssertionError(term);
            }

            @Override
            public void hashed(long shingle) {
                hashes.add(shingle);
            }
        });
        return hashes;
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            3x+7=22 => 3x + 7 = 22
            3x-7 => 3x - 7
            x+ 3 => x + 3
            It was −20°C, not -20 °C. => it was - 20 ° c not - 20 ° c
            $50 or 50% or €50 => $ 50 or 50 % or € 50
            12×4 and 12*4 and 12 ÷ 4 => 12 * 4 and 12 * 4 and 12 / 4
            a<b, a >= b, a != b => a < b a > = b a ! = b
            (2+3)*4 and 4-(2+1) => 2 + 3 ) * 4 and 4 - ( 2 + 1
            Solve -x = 3 - -2 => solve - x = 3 - - 2
            .5 mg, then 5. => . 5 mg then 5
            a 12" pipe, 6' long => a 12 " pipe 6 ' long
            >5 mg => > 5 mg
            grade A-, in C++ or C# => grade a - in c++ or c#
            A well-known e-mail of the mid-1990s => a well known e mail of the mid 1990s
            Good - very good -- and (mostly) true — yes! => good very good and mostly true yes
            It isn't - I'm sure - a *big* or **bold** one => it isn't i'm sure a big or bold one
            He said "I am 20", and 'so is 21'. => he said i am 20 and so is 21
            """)
    void keepsOperatorsSignsAndUnitsButNoPunctuation(String text, String expectedTokens) {
        assertThat(tokenize(text)).containsExactly(expectedTokens.split(" "));
        assertThat(hashShingles(text)).hasSize(expectedTokens.split(" ").length - 2);
    }

    @Test
    void ignoresTheMarksOfListsQuotedMailAndAddresses() {
        assertThat(tokenize("> > The ferry\n|> leaves\n* at\n> 10\n- or\n+ later\n-----\n<desk@port>"))
                .containsExactly("the", "ferry", "leaves", "at", "10", "or", "later", "desk", "port");
    }

    @Property(seed = "24", tries = 200)
    void anExpressionHasItsOwnTokensUnderAnySpacing(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> operands = List.of("x", "y", "7", "22", "3x", "0.5");
        List<String> operators = List.of("+", "-", "*", "/", "^", "=", "<", ">", "%");
        List<String> tokens = IntStream.range(0, 3 + 2 * random.nextInt(6))
                .mapToObj(i -> i % 2 == 0
                        ? operands.get(random.nextInt(operands.size()))
                        : operators.get(random.nextInt(operators.size())))
                .toList();
        String text = tokens.stream()
                .map(token -> token + " ".repeat(random.nextInt(3)))
                .collect(Collectors.joining());

        assertThat(tokenize(text)).as(text).isEqualTo(tokens);
        assertThat(hashShingles(text)).as(text).isEqualTo(hashShingles(String.join(" ", tokens)));
    }
}
