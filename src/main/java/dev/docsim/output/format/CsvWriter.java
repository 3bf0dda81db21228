package dev.docsim.output.format;

import dev.docsim.input.table.Cell;
import dev.docsim.result.Column;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;

/** RFC 4180 with LF line ends, and a comma or a tab between the cells. */
public final class CsvWriter extends TextWriter {
    /** What is done to a text so that a reader does not take it for something else. */
    public enum Escaping {
        /** Quotes where they are needed, and a leading apostrophe on what a spreadsheet would run as a formula. */
        FORMULAS,
        QUOTES
    }

    private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[=+@-]");
    private static final Pattern NUMBER = Pattern.compile("\\s*+[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private final List<Column> columns;
    private final String delimiter;
    private final Escaping escaping;
    private long guarded;

    CsvWriter(List<Column> columns, char delimiter, Escaping escaping, OutputStream out) {
        super(out);
        this.delimiter = String.valueOf(delimiter);
        this.escaping = escaping;
        this.columns = columns;
    }

    @Override
    public void header() {
        columns.forEach(column -> writeText(column.name()));
        endRow();
    }

    @Override
    public void text(String value) {
        writeText(
                columns.get(column()).type() == Column.Type.CELL
                        ? Cell.decode(value).text()
                        : value);
    }

    private void writeText(String value) {
        String safe = value;
        if (escaping == Escaping.FORMULAS && isFormula(value)) {
            guarded++;
            safe = "'" + value;
        }
        // An empty text alone on its line would be taken for no row.
        if (needsQuotes(safe) || (safe.isEmpty() && columns.size() == 1)) {
            cell().append('"').append(safe.replace("\"", "\"\"")).append('"');
        } else {
            cell().append(safe);
        }
    }

    static boolean isFormula(String value) {
        return !value.isEmpty()
                && !Character.isLetterOrDigit(value.charAt(0))
                && FORMULA.matcher(value).lookingAt()
                && !NUMBER.matcher(value).matches();
    }

    /** In CSV, tabs and semicolons too, since a spreadsheet may split at them and find a formula behind. */
    private boolean needsQuotes(String value) {
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c <= ';'
                    && (c == '"'
                            || c == '\n'
                            || c == '\r'
                            || c == '\t'
                            || ((c == ',' || c == ';') && delimiter.equals(",")))) {
                return true;
            }
        }
        return false;
    }

    @Override
    String cellPrefix(int index) {
        return index == 0 ? "" : delimiter;
    }

    @Override
    String emptyCell() {
        return "";
    }

    @Override
    String lineEnd() {
        return "\n";
    }

    @Override
    public long escapedFormulaCells() {
        return guarded;
    }
}
