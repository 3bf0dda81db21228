package dev.docsim.corpus;

/** Orders strings as their UTF-8 bytes do. Java's own order differs, for characters beyond the basic plane. */
public final class Utf8Order {
    private Utf8Order() {}

    public static int compare(String a, String b) {
        int common = Math.min(a.length(), b.length());
        for (int i = 0; i < common; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }
}
