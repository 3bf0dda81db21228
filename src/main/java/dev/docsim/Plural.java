package dev.docsim;

import java.util.Locale;

/** Formats counts for messages. */
public final class Plural {
    private Plural() {}

    /** Such as "1,200". */
    public static String number(double count) {
        return String.format(Locale.ROOT, "%,.0f", count);
    }

    /** Such as "1 link" or "1,200 links". */
    public static String of(long count, String noun) {
        return number((double) count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Such as "3 of 40 documents", or "all 40 documents". */
    public static String share(long part, long whole, String noun) {
        return (part == whole && whole > 1 ? "all " : number((double) part) + " of ") + of(whole, noun);
    }
}
