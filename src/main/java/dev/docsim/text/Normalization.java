package dev.docsim.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.text.BreakIterator;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a text before any kind of term is made from it, so that different spellings of the same thing give one term.
 * Afterwards white space stands around every {@link Spelling#isWholeToken token that no tokenizer may cut}.
 */
public final class Normalization {
    private static final char ZERO_WIDTH_NON_JOINER = '\u200C';

    /** NFKC takes the Thai vowel AM apart, and some people type it so, with a tone mark inside. */
    private static final Pattern SPLIT_THAI_VOWEL = Pattern.compile("\u0E4D([\u0E48-\u0E4B]?)\u0E32");

    /** A word that ends in symbols (group 1), or a hashtag's mark. */
    private static final Pattern SYMBOLS =
            Pattern.compile("(?<![\\p{L}\\p{N}])(" + Spelling.SYMBOL_WORD + ")|#(?=\\p{L})");

    /** Logs keep the codes that colour a terminal, which are as invisible there as a soft hyphen. */
    private static final Pattern COLOUR_CODE = Pattern.compile("\\e\\[[\\d;]*+[mK]");

    private Normalization() {}

    /** The only printable ASCII characters that normalizing can affect. */
    static boolean isSymbolMark(char ascii) {
        return ascii == '#' || ascii == '+';
    }

    public static String of(String text, Language language) {
        String uncoloured =
                text.indexOf('\033') < 0 ? text : COLOUR_CODE.matcher(text).replaceAll("");
        return withSpacedSymbols(withSpacedTokens(canonical(uncoloured, language)));
    }

    /** The pattern is slow, so it sees only the few chunks that have a symbol. Addresses stay as they are. */
    private static String withSpacedSymbols(String text) {
        StringBuilder spaced = new StringBuilder();
        int copied = 0;
        for (int at = 0; at < text.length(); at++) {
            if (at >= copied && isSymbolMark(text.charAt(at))) {
                int start = at;
                while (start > 0 && text.charAt(start - 1) > ' ') {
                    start--;
                }
                spaced.append(text, copied, start);
                copied = at;
                while (copied < text.length() && text.charAt(copied) > ' ') {
                    copied++;
                }
                String chunk = text.substring(start, copied);
                spaced.append(
                        chunk.contains("://") ? chunk : SYMBOLS.matcher(chunk).replaceAll(" $1 "));
            }
        }
        return copied == 0 ? text : spaced.append(text, copied, text.length()).toString();
    }

    /** NFKC without the invisible characters, and without what NFKC does to Thai, Lao and Armenian. */
    public static String canonical(String text, Language language) {
        String nfkc = Normalizer.normalize(withoutInvisible(text, language), Normalizer.Form.NFKC);
        return (nfkc.indexOf('\u0E4D') < 0
                        ? nfkc
                        : SPLIT_THAI_VOWEL.matcher(nfkc).replaceAll("$1\u0E33"))
                .replace("\u0ECD\u0EB2", "\u0EB3")
                .replace("եւ", "և");
    }

    private static String withoutInvisible(String text, Language language) {
        // In these two languages the non-joiner is spelling: it is half a space, or makes a letter another.
        String spelled = switch (language) {
            case PERSIAN -> text.replace(ZERO_WIDTH_NON_JOINER, ' ');
            case SORANI -> text.replace("ه" + ZERO_WIDTH_NON_JOINER, "ە");
            default -> text;
        };
        StringBuilder visible = new StringBuilder(spelled.length());
        int copied = 0;
        for (int i = 0; i < spelled.length(); i++) {
            String replacement = spelled.charAt(i) < 0x80 ? null : replacement(spelled.codePointAt(i));
            if (replacement != null) {
                visible.append(spelled, copied, i).append(replacement);
                copied = spelled.offsetByCodePoints(i, 1);
            }
        }
        return copied == 0
                ? spelled
                : visible.append(spelled, copied, spelled.length()).toString();
    }

    private static @Nullable String replacement(int c) {
        return switch (c) {
            // NFKC would glue "TM" to a name, and make a space and an accent of what was typed for an apostrophe.
            case '™', '℠' -> " ";
            case '´', 'ʼ' -> "'";
            case '\u00AD' -> "";
            // No letter of Latin is invisible, so most texts never load ICU's tables.
            default ->
                c >= 0x300 && UCharacter.hasBinaryProperty(c, UProperty.DEFAULT_IGNORABLE_CODE_POINT) ? "" : null;
        };
    }

    /** Also makes spaces of control characters, lone surrogates and undecodable bytes. */
    private static String withSpacedTokens(String text) {
        StringBuilder spaced = new StringBuilder(text.length());
        int i = 0;
        while (i < text.length()) {
            int c = text.codePointAt(i);
            if (c >= ' ' && c <= '~') {
                spaced.append((char) c);
                i++;
            } else if (Spelling.isChineseOrJapanese(c)) {
                i = appendPairs(text, i, spaced);
            } else if (Spelling.isSoutheastAsian(c)) {
                i = appendWords(text, i, spaced);
            } else if (Spelling.isEmoji(c)) {
                i = appendEmoji(text, i, spaced);
            } else {
                spaced.appendCodePoint(isBlank(c) ? ' ' : c);
                i += Character.charCount(c);
            }
        }
        return spaced.toString();
    }

    private static boolean isBlank(int c) {
        if (c < 0x80) {
            return c == 0x7f || (c < ' ' && !Character.isWhitespace(c));
        }
        return Character.isWhitespace(c) || Character.getType(c) == Character.SURROGATE || c == '\uFFFD';
    }

    /** Appends the overlapping pairs of the run at {@code start}, or its only letter, and returns the run's end. */
    private static int appendPairs(String text, int start, StringBuilder out) {
        int first = start;
        int second = text.offsetByCodePoints(start, 1);
        while (second < text.length() && Spelling.isChineseOrJapanese(text.codePointAt(second))) {
            int end = text.offsetByCodePoints(second, 1);
            out.append(' ').append(text, first, end);
            first = second;
            second = end;
        }
        if (first == start) {
            out.append(' ').append(text, first, second);
        }
        out.append(' ');
        return second;
    }

    /** Appends the words that a dictionary finds in the run at {@code start}, and returns the run's end. */
    private static int appendWords(String text, int start, StringBuilder out) {
        int end = start;
        while (end < text.length() && Spelling.isSoutheastAsian(text.charAt(end))) {
            end++;
        }
        String run = text.substring(start, end);
        IntSupplier nextBoundary;
        // Thai has the JDK's dictionary, as in Lucene's analyzer and so in its stop list. The JDK has no other.
        if (Character.UnicodeScript.of(run.charAt(0)) == Character.UnicodeScript.THAI) {
            BreakIterator words = BreakIterator.getWordInstance(Locale.forLanguageTag("th"));
            words.setText(run);
            nextBoundary = words::next;
        } else {
            com.ibm.icu.text.BreakIterator words = com.ibm.icu.text.BreakIterator.getWordInstance(Locale.ROOT);
            words.setText(run);
            nextBoundary = words::next;
        }
        int from = 0;
        while (from < run.length()) {
            int to = nextBoundary.getAsInt();
            out.append(' ').append(run, from, to);
            from = to;
        }
        out.append(' ');
        return end;
    }

    /** A skin tone belongs to the emoji before it, and a flag is two regional letters. */
    private static int appendEmoji(String text, int start, StringBuilder out) {
        int end = text.offsetByCodePoints(start, 1);
        boolean flag = UCharacter.hasBinaryProperty(text.codePointAt(start), UProperty.REGIONAL_INDICATOR);
        if (end < text.length()
                && UCharacter.hasBinaryProperty(
                        text.codePointAt(end), flag ? UProperty.REGIONAL_INDICATOR : UProperty.EMOJI_MODIFIER)) {
            end = text.offsetByCodePoints(end, 1);
        }
        out.append(' ').append(text, start, end).append(' ');
        return end;
    }
}
