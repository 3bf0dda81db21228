package dev.docsim.text;

/** A term's kind and text as one string, its key. Keys sort by kind, then by text. */
@SuppressWarnings("EnumOrdinal")
public final class Term {
    private static final TermKind[] KINDS = TermKind.values();

    private static final char STOPPED = '!';

    private Term() {}

    public static String key(TermKind kind, String text) {
        return (char) ('0' + kind.ordinal()) + text;
    }

    /** The key under which a stop word is counted, where stop words are counted at all. */
    public static String stopped(String key) {
        return STOPPED + key;
    }

    public static boolean isStopped(String key) {
        return key.charAt(0) == STOPPED;
    }

    public static String unstopped(String key) {
        return isStopped(key) ? key.substring(1) : key;
    }

    public static TermKind kind(String key) {
        return KINDS[key.charAt(0) - '0'];
    }

    public static String text(String key) {
        return key.substring(1);
    }
}
