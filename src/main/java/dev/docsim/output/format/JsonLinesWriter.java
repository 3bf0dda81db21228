package dev.docsim.output.format;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.docsim.input.table.Cell;
import dev.docsim.result.Column;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** One JSON object a line, with texts verbatim. */
final class JsonLinesWriter extends TextWriter {
    private final List<Column> columns;
    private final String[] keys;

    JsonLinesWriter(List<Column> columns, OutputStream out) {
        super(out);
        this.columns = columns;
        keys = new String[columns.size()];
        Arrays.setAll(keys, i -> quote(columns.get(i).name(), new StringBuilder(i == 0 ? "{" : ",")) + ":");
    }

    @Override
    public void text(String value) {
        switch (columns.get(column()).type()) {
            case LITERAL -> cell().append(value);
            case CELL -> writeCell(Cell.decode(value));
            default -> quote(value, cell());
        }
    }

    private void writeCell(Cell value) {
        switch (value.kind()) {
            case NULL -> empty();
            case LITERAL -> cell().append(value.isBoolean() ? value.text().toLowerCase(Locale.ROOT) : value.text());
            case TEXT, NULL_MARKER, QUOTED -> quote(value.text(), cell());
        }
    }

    private static StringBuilder quote(String value, StringBuilder json) {
        JsonStringEncoder.getInstance().quoteAsString(value, json.append('"'));
        return json.append('"');
    }

    @Override
    String cellPrefix(int index) {
        return keys[index];
    }

    @Override
    String emptyCell() {
        return "null";
    }

    @Override
    String lineEnd() {
        return "}\n";
    }
}
