package dev.docsim.output.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.measure.Scores;
import dev.docsim.result.RowSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Writes one row on each line, in UTF-8. A failed write is an {@link UncheckedIOException}. */
public abstract class TextWriter implements RowSink, Closeable {
    private static final int FLUSH_AT = 1 << 15;

    private final OutputStream out;
    private final StringBuilder pending = new StringBuilder();
    private int column;

    TextWriter(OutputStream out) {
        this.out = out;
    }

    /** How many cells were kept from running as spreadsheet formulas. */
    public long escapedFormulaCells() {
        return 0;
    }

    /** The index of the next cell. */
    final int column() {
        return column;
    }

    /** Writes the line of column names, if the format has one. */
    public void header() {}

    /** What goes before this column's cell. */
    abstract String cellPrefix(int index);

    abstract String emptyCell();

    abstract String lineEnd();

    /** Starts the next cell. */
    final StringBuilder cell() {
        return pending.append(cellPrefix(column++));
    }

    @Override
    public final void integer(long value) {
        cell().append(value);
    }

    @Override
    public final void score(int value) {
        if (value == Scores.UNDEFINED) {
            empty();
        } else {
            Scores.append(cell(), value);
        }
    }

    @Override
    public final void weight(float value) {
        cell().append(value);
    }

    @Override
    public final void number(double value) {
        cell().append(value);
    }

    @Override
    public final void empty() {
        cell().append(emptyCell());
    }

    @Override
    public final void endRow() {
        column = 0;
        if (pending.append(lineEnd()).length() >= FLUSH_AT) {
            flush();
        }
    }

    public final void flush() {
        try {
            out.write(pending.toString().getBytes(UTF_8));
            pending.setLength(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public final void close() throws IOException {
        try (out) {
            flush();
        }
    }
}
