package dev.docsim.input.document;

import dev.docsim.input.file.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** A text file's lines, each with its own line end: LF, CRLF or CR. */
public final class Lines implements Closeable {
    /** Stands in for a line past the limit; no decoder yields its first character. */
    private static final String OVERSIZED = "\uDFFEoversized\n";

    private final Decoding decoding;
    private final Reader reader;
    private final char[] buffer = new char[1 << 16];
    private int at;
    private int end;
    private long number;

    public Lines(Decoding.Bytes bytes, Decoding decoding) throws IOException {
        this(bytes, decoding, 0);
    }

    /** For bytes that start after so many lines of their file. */
    public Lines(Decoding.Bytes bytes, Decoding decoding, long linesBefore) throws IOException {
        number = linesBefore;
        this.decoding = decoding;
        reader = decoding.reader(bytes);
    }

    /** The next line, or null at the end. */
    public @Nullable String next() throws IOException {
        StringBuilder line = new StringBuilder(0);
        long length = 0;
        while (at < end || fill()) {
            int from = at;
            int to = lineEnd(from);
            at = Math.min(end, to + 1);
            length += at - from;
            if (to < end && buffer[to] == '\n' && line.isEmpty()) {
                return countLine(new String(buffer, from, at - from));
            }
            line.append(buffer, from, length > Limits.MAX_DOCUMENT_SIZE ? 0 : at - from);
            if (to < end) {
                if (buffer[to] == '\r' && (at < end || fill()) && buffer[at] == '\n') {
                    line.append(buffer[at++]);
                }
                break;
            }
        }
        return line.isEmpty() ? null : countLine(length > Limits.MAX_DOCUMENT_SIZE ? OVERSIZED : line.toString());
    }

    private int lineEnd(int from) {
        for (int i = from; i < end; i++) {
            if (buffer[i] <= '\r' && (buffer[i] == '\n' || buffer[i] == '\r')) {
                return i;
            }
        }
        return end;
    }

    private String countLine(String line) {
        return ++number == 1 ? Decoding.withoutByteOrderMark(line) : line;
    }

    private boolean fill() throws IOException {
        at = 0;
        end = Math.max(0, reader.read(buffer));
        return end > 0;
    }

    /** The number of the line that was returned last, from 1. */
    public long number() {
        return number;
    }

    /** Why a line of this file is unreadable: too long or wrongly encoded. Null if it is readable. */
    public @Nullable String fault(String text) {
        return text.equals(OVERSIZED) ? Limits.TOO_LARGE : decoding.fault(text);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
