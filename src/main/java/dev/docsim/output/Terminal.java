package dev.docsim.output;

import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps users' text from being read as terminal commands. */
public final class Terminal {
    /** Controls other than the line feed, and the marks that reorder text. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n]]");

    private Terminal() {}

    /** Replaces control characters, except line feeds, with Unicode escapes. */
    public static String escapeControls(String text) {
        return CONTROL.matcher(text)
                .replaceAll(control -> String.format(
                        Locale.ROOT, "\\\\u%04x", (int) control.group().charAt(0)));
    }
}
