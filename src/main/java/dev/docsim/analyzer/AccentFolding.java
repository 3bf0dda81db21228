package dev.docsim.analyzer;

import com.ibm.icu.lang.UCharacter;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** Removes case and the marks that people leave out when they type a name. */
final class AccentFolding {
    /** Marks on the letters of other scripts, such as Indic vowel signs and the voicing of kana, tell words apart. */
    private static final Pattern OPTIONAL_MARKS =
            Pattern.compile("(?<=[\\p{IsLatin}\\p{IsGreek}\\p{IsHebrew}\\p{IsArabic}])[\\p{Mn}\u0640]+");

    /** Cyrillic й and ї are letters of their own, so only the marks that compose with no letter go: those of stress. */
    private static final Pattern STRESS_MARKS = Pattern.compile("(?<=\\p{IsCyrillic})\\p{Mn}+");

    private AccentFolding() {}

    /** Takes a word in lower case. */
    static String fold(String word) {
        if (word.chars().allMatch(c -> c < 0x80)) {
            return word;
        }
        String bare = OPTIONAL_MARKS
                .matcher(Normalizer.normalize(UCharacter.foldCase(word, true), Normalizer.Form.NFD))
                .replaceAll("");
        char[] letters = STRESS_MARKS
                .matcher(Normalizer.normalize(bare, Normalizer.Form.NFC))
                .replaceAll("")
                .replace('ё', 'е')
                .toCharArray();
        // For the Latin letters that Unicode does not take apart, such as ł, ø and æ.
        char[] ascii = new char[4 * letters.length];
        return new String(ascii, 0, ASCIIFoldingFilter.foldToASCII(letters, 0, ascii, 0, letters.length))
                .toLowerCase(Locale.ROOT);
    }
}
