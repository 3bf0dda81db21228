package dev.docsim.text;

import java.util.Arrays;

/**
 * A bounded stretch of a text, made ready to be cut at white space into <em>chunks</em>.
 *
 * <p>It has been through {@link Normalization}. The bounds keep every later step linear, whatever the text holds.
 */
public final class Passage {
    private static final int MAX_LENGTH = 1 << 16;
    /** Longer runs without white space are cut: normalising and lexing them takes quadratic time. */
    private static final int MAX_CHUNK = 1 << 10;

    private final Language language;
    private char[] chars = new char[0];
    private int length;

    public Passage(Language language) {
        this.language = language;
    }

    /** Takes the passage of {@code text} that begins at {@code start}, and returns where the next begins. */
    public int read(String text, int start) {
        int limit = start + Math.min(MAX_LENGTH, text.length() - start);
        int chunkStart = start;
        int end = start;
        // Normalizing is slow, so it is kept to the chunks from the first to the last that it may change.
        int changesFrom = limit;
        int lastChange = start;
        for (; end < limit && end - chunkStart < MAX_CHUNK; end++) {
            char c = text.charAt(end);
            if (c < ' ' || c > '~' || Normalization.isSymbolMark(c)) {
                if (c != '\n' && c != '\r' && c != '\t') {
                    changesFrom = Math.min(changesFrom, chunkStart);
                    lastChange = end;
                }
                chunkStart = c < ' ' || Character.isSpaceChar(c) ? end + 1 : chunkStart;
            } else {
                chunkStart = c == ' ' ? end + 1 : chunkStart;
            }
        }
        if (end < text.length()) {
            end = chunkStart > start ? chunkStart : end - (Character.isHighSurrogate(text.charAt(end - 1)) ? 1 : 0);
        }
        length = 0;
        int from = Math.min(changesFrom, end);
        int to = Math.max(from, Math.min(lastChange, end));
        while (to < end && text.charAt(to) != ' ') {
            to++;
        }
        append(text, start, from);
        if (from < to) {
            String normal = Normalization.of(text.substring(from, to), language);
            append(normal, 0, normal.length());
        }
        append(text, to, end);
        return cutsUnspacedRun(text, end) ? text.offsetByCodePoints(end, -1) : end;
    }

    /** The characters, of which the first {@link #length} count. */
    public char[] chars() {
        return chars;
    }

    public int length() {
        return length;
    }

    /** Where the first chunk at or after {@code from} starts; the length where there is none. */
    public int chunkStart(int from) {
        int i = from;
        while (i < length && chars[i] <= ' ') {
            i++;
        }
        return i;
    }

    public int chunkEnd(int start) {
        int i = start;
        while (i < length && chars[i] > ' ') {
            i++;
        }
        return i;
    }

    private void append(String text, int start, int end) {
        if (chars.length < length + end - start) {
            chars = Arrays.copyOf(chars, 2 * (length + end - start));
        }
        text.getChars(start, end, chars, length);
        length += end - start;
    }

    /** Whether it splits Chinese or Japanese. The next passage then starts one letter early, to keep the bigram. */
    private static boolean cutsUnspacedRun(String text, int cut) {
        return cut < text.length()
                && Spelling.isChineseOrJapanese(text.codePointAt(cut))
                && Spelling.isChineseOrJapanese(text.codePointBefore(cut));
    }
}
