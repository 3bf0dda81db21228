package dev.docsim.input.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.document.Decoding;
import dev.docsim.input.document.DecodingReport;
import dev.docsim.input.file.NullValues;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.SkipReason;
import dev.docsim.input.file.SourceLocation;
import dev.docsim.input.table.NestedValue.Scalar;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A table's row, or the reason why there is none in its place. Rows with the same columns share one list of names.
 *
 * @param cells one for each name; empty where the row has no value or the column is not wanted
 * @param types the declared types of the leading cells; a cell beyond the list has none
 * @param original the whole row as a JSON object, if its file is JSON and it was asked for; otherwise empty
 * @param vectors the lists of numbers that were read as such, by column. Their cells are empty
 * @param values by column, the values that a cell and its type do not spell, such as nested ones
 */
public record Row(
        SourceLocation location,
        List<String> names,
        List<String> cells,
        List<DeclaredType> types,
        DecodingReport decoding,
        @Nullable SkipReason skip,
        String original,
        Map<String, float[]> vectors,
        Map<String, Cell> values,
        RowSchema schema)
        implements Serializable {

    private static final Pattern WHOLE_NUMBER = Pattern.compile("^(-?\\d+)\\.0+$");

    static Row of(SourceLocation location, List<String> names, List<String> cells, List<DeclaredType> types) {
        return new Row(
                location, names, cells, types, DecodingReport.NONE, null, "", Map.of(), Map.of(), RowSchema.NONE);
    }

    public static Row untyped(SourceLocation location, List<String> names, List<String> cells) {
        return of(location, names, cells, List.of());
    }

    static Row skipped(SourceLocation location, SkipReason skip) {
        return new Row(
                location,
                List.of(),
                List.of(),
                List.of(),
                DecodingReport.NONE,
                skip,
                "",
                Map.of(),
                Map.of(),
                RowSchema.NONE);
    }

    static Row broken(SourceLocation location, String fault) {
        return skipped(location, SkipReason.unreadable(fault));
    }

    /** A copy with its undecodable bytes counted and replaced. */
    Row decoded(String guessedEncoding) {
        int undecodable = 0;
        for (String cell : cells) {
            undecodable += Decoding.undecodable(cell);
        }
        if (undecodable == 0 && guessedEncoding.isEmpty()) {
            return this;
        }
        List<String> replaced = cells.stream().map(Decoding::withReplacements).toList();
        Map<String, Cell> replacedValues = new HashMap<>(values);
        replacedValues.replaceAll((name, value) -> new Cell(value.kind(), Decoding.withReplacements(value.text())));
        return new Row(
                location,
                names,
                replaced,
                types,
                new DecodingReport(guessedEncoding, undecodable),
                skip,
                Decoding.withReplacements(original),
                vectors,
                replacedValues,
                schema);
    }

    Row withOriginal(String json) {
        return new Row(location, names, cells, types, decoding, skip, json, vectors, values, schema);
    }

    /** A copy in which each of {@code columns} is null unless the row has it in exactly that spelling. */
    Row withExactNames(List<String> columns) {
        Map<String, Cell> allValues = new HashMap<>(values);
        columns.stream().filter(column -> !names.contains(column)).forEach(column -> allValues.put(column, Cell.NULL));
        return new Row(location, names, cells, types, decoding, skip, original, vectors, allValues, schema);
    }

    /** A copy with the extra columns added, except those that the row already has. An empty one is null. */
    public Row with(Map<String, String> extra) {
        if (extra.isEmpty() || skip != null) {
            return this;
        }
        List<String> allNames = new ArrayList<>(names);
        List<String> allCells = new ArrayList<>(cells);
        Map<String, Cell> allValues = new HashMap<>(values);
        Map<String, NestedValue> added = new LinkedHashMap<>();
        extra.forEach((name, cell) -> {
            if (ColumnSelection.indexOf(names, name) < 0) {
                allNames.add(name);
                allCells.add(cell);
                added.put(name, cell.isEmpty() ? Scalar.NULL : new Scalar(cell, DeclaredType.TEXT));
                if (cell.isEmpty()) {
                    allValues.put(name, Cell.NULL);
                }
            }
        });
        Row wider = new Row(
                location, allNames, allCells, types, decoding, null, original, vectors, Map.copyOf(allValues), schema);
        return original.isEmpty() || names.isEmpty() || allNames.size() == names.size()
                ? wider
                : wider.withOriginal(StringUtils.chop(original) + ","
                        + new NestedValue.Fields(added).toJson().substring(1));
    }

    /** Whether it takes one of the table's row numbers, as a broken row does and an ignored file or sheet does not. */
    boolean isNumbered() {
        return skip == null || skip.status() == ReadStatus.UNREADABLE;
    }

    /** Empty if the row lacks the column. */
    public String cell(String column) {
        int index = ColumnSelection.indexOf(names, column);
        return index < 0 ? "" : cells.get(index);
    }

    /** Empty if the row lacks the column, or its cell is one of {@code nullValues}. */
    public String cell(String column, NullValues nullValues) {
        return nullValues.removeMarker(cell(column));
    }

    /** Returns the value to carry into an output, which is null if the row lacks the column. */
    Cell getValue(String column) {
        int index = ColumnSelection.indexOf(names, column);
        Cell explicit = values.getOrDefault(column, index < 0 ? Cell.NULL : values.get(names.get(index)));
        if (explicit != null) {
            return explicit;
        }
        return index < types.size()
                ? Cell.of(new Scalar(cells.get(index), types.get(index)))
                : Cell.ofText(cells.get(index));
    }

    /** Equal for rows that agree in these columns, and 0 for no columns. A year may have been saved as 2020.0. */
    public long stratum(List<String> columns, NullValues nullValues) {
        if (columns.isEmpty()) {
            return 0;
        }
        String cells = columns.stream()
                .map(column ->
                        WHOLE_NUMBER.matcher(cell(column, nullValues).strip()).replaceFirst("$1"))
                .collect(Collectors.joining("\0"));
        return MurmurHash3.hash128x64(cells.getBytes(UTF_8))[0] | 1;
    }

    DeclaredType type(String column) {
        int index = ColumnSelection.indexOf(names, column);
        return index < 0 || index >= types.size() ? DeclaredType.NONE : types.get(index);
    }

    long size() {
        long size = original.length();
        for (float[] vector : vectors.values()) {
            size += (long) Float.BYTES * vector.length;
        }
        for (Cell value : values.values()) {
            size += value.text().length();
        }
        for (String cell : cells) {
            size += cell.length();
        }
        return size;
    }
}
