package dev.docsim.input.table;

import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.file.NullValues;
import java.io.Serializable;
import java.util.List;

/**
 * How a column's values are carried from an input to an output.
 *
 * @param parsesStrings whether a CSV cell may be a number, a boolean or a time, and a JSON string a time
 */
public record CarriedColumn(String name, NullValues nullValues, boolean parsesStrings) implements Serializable {
    /** Every string stays a string. */
    public static CarriedColumn ofVerbatim(String name) {
        return new CarriedColumn(name, NullValues.NONE, false);
    }

    public Cell readCell(Row row) {
        Cell cell = row.getValue(name);
        return parsesStrings && cell.kind() == Cell.Kind.TEXT && nullValues.isMarker(cell.text())
                ? new Cell(Cell.Kind.NULL_MARKER, cell.text())
                : cell;
    }

    /** Infers the type from {@code rows} that are all on the driver. */
    public CellType inferCellType(List<Row> rows) {
        return inferType(rows).toCellType();
    }

    InferredType inferType(List<Row> rows) {
        InferredType type = new InferredType();
        for (Row row : rows) {
            Cell cell = readCell(row);
            if (cell.isNested()) {
                type.add(NestedValue.parse(cell.text()));
            } else if (!(parsesStrings ? cell.isMissing() : cell.kind() == Cell.Kind.NULL)) {
                boolean isVerbatim = !parsesStrings && cell.kind() == Cell.Kind.TEXT;
                type.add(new NestedValue.Scalar(cell.text(), isVerbatim ? DeclaredType.TEXT : row.type(name)));
            }
        }
        return type;
    }
}
