package dev.docsim.markup;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IgnoredPatternsTest {
    private static String remove(String expression, String text) {
        return new IgnoredPatterns(List.of(expression)).removeFrom(text);
    }

    @Test
    void aBacktrackingPatternIsRefused() {
        String table = "text\n" + "the ferry leaves the quay ".repeat(20) + "\n";

        docsim("vectors", Fixtures.file("a.csv", table), PLAIN, "--ignore", "(.*e){30}!", "--skip-unreadable")
                .refused("--ignore '(.*e){30}!' backtracks too much");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {".*Sent from.*", "(?i).*?sent from", "\\S+@\\S+", "[\\w.+-]+@\\w+", "[\\s\\S]*START", "<.*?>"})
    void aCommonPatternAcceptsALongLine(String expression) {
        String text = "abcdefghij".repeat(50_000);

        assertThat(remove(expression, text)).isEqualTo(text);
    }

    @Test
    void theBudgetGrowsWithProgressThroughTheText() {
        // Each line takes about a million reads, so the text takes more than the budget's capacity.
        String text = ("x".repeat(1000) + "\n").repeat(250);

        assertThat(remove("(.*)y", text)).isEqualTo(text);
    }

    @Test
    void theMatchesAreThoseOfJavasMatcher() {
        Random random = new Random(24);
        List<String> flags = List.of("", "", "(?s)", "(?i)");
        List<String> atoms = List.of(".", "\\w", "\\S", "\\s", "\\d", "[ab]", "[\\s\\S]", "[^a]", "\\W", "[\\w.-]");
        List<String> quantifiers = List.of("*", "+", "*?", "+?", "*+", "++", "?");
        List<String> suffixes = List.of("a", "b", "$", "\\b", "(?=a)", "(?<=b)", "|b", "|", ".", "(a|ab)", "\\G", "b?");
        List<String> characters = List.of("a", "a", "b", "A", "1", " ", ".", "\n", "\r\n", "é", "😀", "𝐀");
        for (int i = 0; i < 30_000; i++) {
            String expression = sample(random, flags, 1)
                    + sample(random, atoms, 1)
                    + sample(random, quantifiers, 1)
                    + sample(random, suffixes, random.nextInt(4));
            String text = sample(random, characters, random.nextInt(12));
            String expected = Pattern.compile(expression, Pattern.MULTILINE | Pattern.UNICODE_CHARACTER_CLASS)
                    .matcher(text)
                    .replaceAll(match -> match.group().isEmpty() ? "" : " ");

            assertThat(remove(expression, text))
                    .as("%s in '%s'", expression, text)
                    .isEqualTo(expected);
        }
    }

    private static String sample(Random random, List<String> choices, int count) {
        return random.ints(count, 0, choices.size()).mapToObj(choices::get).collect(Collectors.joining());
    }
}
