package dev.docsim.input.table;

import dev.docsim.input.file.NullValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The columns that make a document's cells.
 *
 * @param kept those that are carried into the result, which come first as {@linkplain Cell#encode encoded} cells
 * @param compared those that an option such as {@code --prefer} reads. A missing value is an empty cell
 * @param idColumn has no missing values
 */
public record DocumentCells(List<CarriedColumn> kept, List<String> compared, String idColumn, NullValues nullValues)
        implements Serializable {
    public List<String> listColumns() {
        List<String> columns = new ArrayList<>();
        kept.forEach(column -> columns.add(column.name()));
        columns.addAll(compared);
        return columns;
    }

    /** Returns the markers of a missing value in {@code column}. */
    public NullValues getNullValues(String column) {
        return ColumnSelection.sameName(column, idColumn) ? NullValues.NONE : nullValues;
    }

    public List<String> readCells(Row row) {
        if (kept.isEmpty() && compared.isEmpty()) {
            return List.of();
        }
        List<String> cells = new ArrayList<>(kept.size() + compared.size());
        kept.forEach(column -> cells.add(column.readCell(row).encode()));
        compared.forEach(column -> cells.add(row.cell(column, getNullValues(column))));
        return cells;
    }
}
