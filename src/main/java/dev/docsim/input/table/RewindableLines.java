package dev.docsim.input.table;

import dev.docsim.input.document.Lines;
import dev.docsim.input.file.Limits;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Feeds a parser one line at a time and keeps the current row's lines, so that parsing can resume inside a broken row.
 */
final class RewindableLines extends Reader {
    private final Lines lines;
    private final UnaryOperator<String> rewrite;

    /** The lines from number {@code firstKept} on. */
    private final List<String> kept = new ArrayList<>();

    private long firstKept;
    private long keptSize;
    private int current;
    private int offset;

    /** Each line passes through {@code rewrite} first. */
    RewindableLines(Lines lines, UnaryOperator<String> rewrite) {
        this.rewrite = rewrite;
        this.lines = lines;
        firstKept = lines.number() + 1;
    }

    /** Drops the kept lines before this one, where a row starts, and returns them. */
    List<String> forgetBefore(long line) {
        List<String> done = kept.subList(0, (int) Math.min(kept.size(), line - firstKept));
        List<String> text = List.copyOf(done);
        done.clear();
        for (String forgotten : text) {
            keptSize -= forgotten.length();
        }
        current -= text.size();
        firstKept = line;
        return text;
    }

    /** Feeds the kept lines again. */
    void rewind() {
        current = 0;
        offset = 0;
    }

    @Override
    public int read(char[] buffer, int at, int length) throws IOException {
        if (current == kept.size()) {
            // A row that runs past the limit ends here, as if its quote were never closed.
            String next = keptSize > Limits.MAX_DOCUMENT_SIZE ? null : lines.next();
            if (next == null || next.isEmpty()) {
                return -1;
            }
            kept.add(rewrite.apply(next));
            keptSize += kept.get(current).length();
        }
        String line = kept.get(current);
        int count = Math.min(length, line.length() - offset);
        line.getChars(offset, offset + count, buffer, at);
        offset += count;
        if (offset == line.length()) {
            current++;
            offset = 0;
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
