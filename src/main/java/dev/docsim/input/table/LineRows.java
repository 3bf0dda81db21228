package dev.docsim.input.table;

import dev.docsim.input.document.Lines;
import dev.docsim.input.file.SourceLocation;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A file with one row on each line. */
final class LineRows implements RowReader {
    /** Returns the row on a line, or null if the line holds none. */
    interface LineParser {
        @Nullable
        Row parse(SourceLocation location, String line) throws IOException;
    }

    private final String file;
    private final Lines lines;
    private final LineParser parser;

    LineRows(String file, Lines lines, LineParser parser) {
        this.file = file;
        this.lines = lines;
        this.parser = parser;
    }

    /** Each line is a text; a blank one is too, so that ids are line numbers. */
    static LineParser texts(ColumnSelection columns) {
        List<String> names = List.of(columns.texts().get(0));
        return (location, line) -> Row.untyped(location, names, List.of(StringUtils.chomp(line)));
    }

    @Override
    public @Nullable Row next() throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            SourceLocation location = new SourceLocation(file, lines.number());
            String fault = lines.fault(line);
            Row row = fault == null ? parser.parse(location, line) : Row.broken(location, fault);
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    @Override
    public long position() {
        return lines.number() + 1;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
