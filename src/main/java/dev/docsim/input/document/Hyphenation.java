package dev.docsim.input.document;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Rejoins the words that a printed page hyphenates at the ends of its lines. */
final class Hyphenation {
    private static final String WORD = "[\\p{L}\\p{M}]{1,64}+";
    private static final Pattern BROKEN_WORD =
            Pattern.compile("(?<![\\p{L}\\p{M}])(" + WORD + ")[-\u2010\u00AD]\\h*+\\R\\s*+(?=(" + WORD + "))");
    private static final Pattern COMPOUND =
            Pattern.compile("(?<![\\p{L}\\p{M}])(" + WORD + ")[-\u2010](?=(" + WORD + "))");

    private Hyphenation() {}

    /** A hyphen stays where the text has the same compound within a line, or where a name follows, as in "non-EU". */
    static String undo(String text) {
        Set<String> compounds =
                COMPOUND.matcher(text).results().map(Hyphenation::halves).collect(Collectors.toSet());
        return BROKEN_WORD.matcher(text).replaceAll(word -> {
            boolean beforeName = Character.isUpperCase(word.group(2).charAt(0))
                    && !StringUtils.isAllUpperCase(word.group(1) + word.group(2));
            return beforeName || compounds.contains(halves(word)) ? "$1-" : "$1";
        });
    }

    private static String halves(MatchResult word) {
        return (word.group(1) + "-" + word.group(2)).toLowerCase(Locale.ROOT);
    }
}
