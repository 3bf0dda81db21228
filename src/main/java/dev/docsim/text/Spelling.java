package dev.docsim.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.Locale;
import java.util.regex.Pattern;

/** The rules of spelling that all kinds of term share. */
public final class Spelling {
    /** A word whose last symbols tell it from another: C++, Notepad++, C#, F# or A+. */
    static final String SYMBOL_WORD =
            "[A-Za-z]{1,16}+\\+\\+(?![+\\p{L}])|[A-Za-z]#(?![#\\p{L}])|[A-Za-z]\\+(?![+\\p{L}\\p{N}(])";

    private static final Pattern IS_SYMBOL_WORD = Pattern.compile(SYMBOL_WORD);

    private Spelling() {}

    /** Lower case with plain apostrophes and spaces, so that typography does not keep two words apart. */
    public static String term(String word) {
        return lowerCase(word).replace('’', '\'').replace('\u00a0', ' ');
    }

    /** Left to the JDK, "İ" would gain a second dot, and a run of "Σ" would take quadratic time. */
    public static String lowerCase(String word) {
        String lowered = word.replace('İ', 'i').replace('Σ', 'σ').toLowerCase(Locale.ROOT);
        return word.length() > 1 && word.endsWith("Σ") ? lowered.substring(0, lowered.length() - 1) + 'ς' : lowered;
    }

    /** Whether it has a letter, a digit or an emoji. */
    public static boolean canBeTerm(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (Character.isLetterOrDigit(word.codePointAt(i)) || isEmoji(word.codePointAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a chunk of normalized text is one token already. */
    public static boolean isWholeToken(String chunk) {
        return isForeign(chunk)
                || (Normalization.isSymbolMark(chunk.charAt(chunk.length() - 1))
                        && IS_SYMBOL_WORD.matcher(chunk).matches());
    }

    /** Whether it is a token that the English tagger and lemmatizer have nothing to say about. */
    public static boolean isForeign(String token) {
        int first = token.codePointAt(0);
        return isChineseOrJapanese(first) || isSoutheastAsian(first) || isEmoji(first);
    }

    /** Unicode also counts digits, "©", arrows and bullets as emoji, though they are shown as text. */
    static boolean isEmoji(int codePoint) {
        return codePoint >= '⌚'
                && UCharacter.hasBinaryProperty(
                        codePoint, codePoint < '☀' ? UProperty.EMOJI_PRESENTATION : UProperty.EMOJI);
    }

    /** Whether this is a letter or a mark of Thai, Lao, Khmer or Burmese, which put no spaces between words. */
    static boolean isSoutheastAsian(int codePoint) {
        return codePoint >= 'ก'
                && codePoint <= '\u17FF'
                && UCharacter.getIntPropertyValue(codePoint, UProperty.LINE_BREAK)
                        == UCharacter.LineBreak.COMPLEX_CONTEXT;
    }

    /** Whether this is a letter of Chinese or Japanese, which put no spaces between words either. */
    static boolean isChineseOrJapanese(int codePoint) {
        if (codePoint < '々' || !Character.isLetter(codePoint)) {
            return false;
        }
        return switch (Character.UnicodeScript.of(codePoint)) {
            case HAN, HIRAGANA, KATAKANA -> true;
            default -> codePoint == 'ー';
        };
    }
}
