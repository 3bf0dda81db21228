package dev.docsim.markup;

import dev.docsim.UserError;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The regular expressions of {@code --ignore}, whose matches are removed before analysis. Immutable. */
public final class IgnoredPatterns implements Serializable {
    public static final IgnoredPatterns NONE = new IgnoredPatterns(List.of());

    /**
     * Optional flags, and then an unbounded repetition of {@code .}, {@code \w}, {@code \s}, {@code \S}, {@code \d}
     * or a class of those and of ASCII characters.
     */
    private static final Pattern LEADING_REPETITION = Pattern.compile("(?<flags>(?:\\(\\?[imsu]+\\))?)"
            + "(?<atom>\\.|\\\\[wsSd]|\\[(?:\\\\[wsSd.+-]|[ -~&&[^\\[\\]\\\\^&]])++])[*+]");

    private final List<Pattern> patterns;

    /** For each pattern, one with the same matches that may search faster. */
    private final List<Pattern> searchPatterns;

    public IgnoredPatterns(List<String> expressions) {
        patterns = expressions.stream().map(IgnoredPatterns::compile).toList();
        searchPatterns = expressions.stream()
                .map(expression -> compile(skipRedundantStarts(expression)))
                .toList();
    }

    /**
     * Makes an expression such as {@code .*x} linear in a line's length instead of quadratic. If it matches after a
     * character that its leading repetition accepts, it also matches at that character. So only a search's first
     * offset, and an offset after any other character, can start the leftmost match. A search begins at the previous
     * match's end, or one character later if that match was empty.
     */
    private static String skipRedundantStarts(String expression) {
        Matcher start = LEADING_REPETITION.matcher(expression);
        if (!start.lookingAt()) {
            return expression;
        }
        String atom = start.group("atom");
        return start.group("flags") + "(?>(?<!" + atom + ")|\\G|(?<=\\G" + atom + "))"
                + expression.substring(start.start("atom"));
    }

    private static Pattern compile(String expression) {
        try {
            return Pattern.compile(expression, Pattern.MULTILINE | Pattern.UNICODE_CHARACTER_CLASS);
        } catch (PatternSyntaxException e) {
            throw new UserError("--ignore '" + expression + "' is no regular expression: " + e.getDescription()
                    + ". Put a backslash before a character that is meant literally.");
        }
    }

    /** Each match becomes a space, so that the words around it stay apart. */
    public String removeFrom(String text) {
        String rest = text;
        for (int i = 0; i < patterns.size(); i++) {
            Pattern pattern = patterns.get(i);
            try {
                rest = replaceMatches(searchPatterns.get(i), rest);
            } catch (BoundedText.BudgetExceededException e) {
                throw new UserError("--ignore '" + pattern + "' backtracks too much on a text. Remove nested or "
                        + "adjacent repetitions such as (a+)+ and .*.*, make them possessive as in \\w++, or "
                        + "start the pattern with ^ or a literal.");
            } catch (StackOverflowError e) {
                throw new UserError("--ignore '" + pattern + "' repeats a group too often for a long text. "
                        + "Repeat a class of characters instead, such as [\\s\\S]* for (.|\\n)*.");
            }
        }
        return rest;
    }

    private static String replaceMatches(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(new BoundedText(text));
        StringBuilder result = new StringBuilder();
        int copiedLength = 0;
        while (matcher.find()) {
            if (matcher.end() > matcher.start()) {
                result.append(text, copiedLength, matcher.start()).append(' ');
                copiedLength = matcher.end();
            }
        }
        return copiedLength == 0
                ? text
                : result.append(text, copiedLength, text.length()).toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IgnoredPatterns && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return patterns.stream().map(Pattern::pattern).collect(Collectors.joining("\n"));
    }
}
