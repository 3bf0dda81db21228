package dev.docsim.input.table;

import static java.util.Objects.requireNonNull;

import dev.docsim.input.document.Lines;
import dev.docsim.input.file.SourceLocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A CSV or TSV file. After a broken quote it resumes on the next line, so that one fault costs one row. */
final class DelimitedRows implements RowReader {
    private final String file;
    private final Lines lines;
    private final Dialect dialect;
    private final ColumnSelection columns;
    private final RewindableLines rewindable;
    private @Nullable Header header;
    private CSVParser parser;
    private long parserFirstLine;
    private long nextRowLine;

    DelimitedRows(String file, Lines lines, Dialect dialect, ColumnSelection columns) throws IOException {
        this.file = file;
        this.lines = lines;
        this.dialect = dialect;
        this.columns = columns;
        header = dialect.names() == null ? null : new Header(file, dialect.names(), columns);
        for (long line = lines.number() + 1; line < dialect.firstLine(); line++) {
            lines.next();
        }
        rewindable = new RewindableLines(lines, dialect::withLiteralEscapes);
        nextRowLine = dialect.firstLine();
        parserFirstLine = nextRowLine;
        parser = dialect.format().parse(rewindable);
    }

    @Override
    public @Nullable Row next() throws IOException {
        while (true) {
            SourceLocation location = new SourceLocation(file, nextRowLine);
            CSVRecord record;
            try {
                if (!parser.iterator().hasNext()) {
                    return null;
                }
                record = parser.iterator().next();
            } catch (UncheckedIOException e) {
                return resumeAfter(location, requireNonNull(e.getCause()));
            }
            nextRowLine = parserFirstLine + parser.getCurrentLineNumber();
            Row row = row(location, record.values(), rewindable.forgetBefore(nextRowLine));
            if (row != null) {
                return row;
            }
        }
    }

    private @Nullable Row row(SourceLocation location, String[] cells, List<String> rawLines) {
        if (header == null) {
            header = new Header(file, List.of(cells), columns);
            return null;
        }
        for (String text : rawLines) {
            String fault = lines.fault(text);
            if (fault != null) {
                return Row.broken(location, fault);
            }
        }
        // This is how a table of one column tells an empty text from an empty line.
        boolean emptyText = header.width() == 1
                && rawLines.size() == 1
                && rawLines.get(0).strip().equals("\"\"");
        return emptyText ? header.emptyRow(location) : header.row(location, cells, List.of());
    }

    private Row resumeAfter(SourceLocation location, IOException cause) throws IOException {
        if (!(cause instanceof CSVException)) {
            throw cause;
        }
        String fault = "a quote that opens in this row is not closed before a delimiter, or within 100 MB; "
                + "double any quote inside a cell, or say how the file writes them: --escape '\\' or --quote none";
        if (header == null) {
            throw new IOException(fault, cause);
        }
        rewindable.forgetBefore(++nextRowLine);
        rewindable.rewind();
        parserFirstLine = nextRowLine;
        parser = dialect.format().parse(rewindable);
        return Row.broken(location, fault);
    }

    @Override
    public long position() {
        return nextRowLine;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
