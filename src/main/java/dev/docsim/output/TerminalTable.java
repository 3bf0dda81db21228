package dev.docsim.output;

import dev.docsim.Plural;
import dev.docsim.input.table.Cell;
import dev.docsim.measure.Scores;
import dev.docsim.result.Column;
import dev.docsim.result.RowSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/** The first rows of a result as an aligned table, for a terminal. */
final class TerminalTable implements RowSink {
    private static final int MAX_ROWS = 30;
    private static final int MAX_COLUMNS = 12;
    private static final int MAX_CELL_WIDTH = 48;

    private final List<Column> columns;
    private final List<List<String>> lines = new ArrayList<>();
    private List<String> line = new ArrayList<>();

    private TerminalTable(List<Column> columns) {
        this.columns = columns.subList(0, Math.min(MAX_COLUMNS, columns.size()));
        columns.forEach(column -> text(column.name()));
        endRow();
    }

    static String of(List<Column> columns, long size, StandardOutput.Batches batches) throws IOException {
        TerminalTable preview = new TerminalTable(columns);
        batches.forEachWhile(rows -> {
            rows.writeTo(preview);
            return !preview.isFull();
        });
        String cut = columns.size() > MAX_COLUMNS ? " and " + MAX_COLUMNS + " of " + columns.size() + " columns" : "";
        return preview.aligned() + (preview.lines.size() - 1) + " of " + Plural.of(size, "row") + cut + ".";
    }

    private boolean isFull() {
        return lines.size() > MAX_ROWS;
    }

    private String aligned() {
        StringBuilder text = new StringBuilder();
        for (List<String> cells : lines) {
            StringJoiner row = new StringJoiner("  ");
            for (int i = 0; i < columns.size(); i++) {
                int column = i;
                int width = lines.stream()
                        .mapToInt(other -> other.get(column).length())
                        .max()
                        .orElse(0);
                boolean left = columns.get(i).type() == Column.Type.TEXT
                        || columns.get(i).type() == Column.Type.CELL;
                row.add(left ? StringUtils.rightPad(cells.get(i), width) : StringUtils.leftPad(cells.get(i), width));
            }
            text.append(row.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    @Override
    public void text(String value) {
        if (!isFull() && line.size() < columns.size()) {
            String text = columns.get(line.size()).type() == Column.Type.CELL
                    ? Cell.decode(value).text()
                    : value;
            line.add(Terminal.escapeControls(StringUtils.abbreviate(text, "…", MAX_CELL_WIDTH))
                    .replace('\n', ' '));
        }
    }

    @Override
    public void integer(long value) {
        text(Long.toString(value));
    }

    @Override
    public void score(int value) {
        StringBuilder score = new StringBuilder();
        text(value == Scores.UNDEFINED ? "" : Scores.append(score, value).toString());
    }

    @Override
    public void weight(float value) {
        number(value);
    }

    @Override
    public void number(double value) {
        text(isFull() ? "" : String.format(Locale.ROOT, "%.6f", value));
    }

    @Override
    public void empty() {
        text("");
    }

    @Override
    public void endRow() {
        if (!isFull()) {
            lines.add(line);
            line = new ArrayList<>();
        }
    }
}
