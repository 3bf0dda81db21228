package dev.docsim.input.table;

import dev.docsim.Plural;
import dev.docsim.engine.Rdds;
import dev.docsim.input.document.Document;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Gives documents the embeddings that their rows hold. A row without a sound one is broken.
 *
 * @param names one column, or two for pairs
 * @param size the commonest, which all must have
 */
public record VectorColumns(Table.RowMapper mapper, List<String> names, int size)
        implements Table.RowMapper, Serializable {
    /** The mapper itself, if there are no such columns. */
    public static Table.RowMapper around(Table.RowMapper mapper, List<String> names, Table table) {
        if (names.isEmpty()) {
            return mapper;
        }
        Map<Integer, Long> counts = new TreeMap<>(Map.of(0, 0L));
        Rdds.collect(table.rows()
                        .map(rows -> rows.stream()
                                .map(row -> numbers(row, names.get(0)).length)
                                .filter(size -> size > 0)
                                .collect(Collectors.groupingBy(size -> size, Collectors.counting()))))
                .forEach(some -> some.forEach((size, count) -> counts.merge(size, count, Long::sum)));
        return new VectorColumns(
                mapper,
                names,
                Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey());
    }

    /** A cell may spell them too, as a CSV file must. What is no number becomes NaN. */
    private static float[] numbers(Row row, String column) {
        int index = ColumnSelection.indexOf(row.names(), column);
        float[] read = index < 0 ? null : row.vectors().get(row.names().get(index));
        if (read != null) {
            return read;
        }
        String[] items = StringUtils.split(row.cell(column), "[], \t\r\n");
        float[] parsed = new float[items.length];
        for (int i = 0; i < parsed.length; i++) {
            parsed[i] = (float) NumberUtils.toDouble(items[i], Double.NaN);
        }
        return parsed;
    }

    @Override
    public void map(Row row, long number, List<Document> documents) {
        float[] all = {};
        for (int i = 0; i < names.size() && row.skip() == null; i++) {
            float[] vector = numbers(row, names.get(i));
            String fault = fault(vector);
            if (!fault.isEmpty()) {
                mapper.map(Row.broken(row.location(), "its '" + names.get(i) + "' " + fault), number, documents);
                return;
            }
            all = ArrayUtils.addAll(all, vector);
        }
        List<Document> own = new ArrayList<>();
        mapper.map(row, number, own);
        for (Document document : own) {
            documents.add(document.withEmbedding(all));
        }
    }

    private String fault(float[] vector) {
        if (vector.length == 0) {
            return "is empty; give every row an embedding, as a list of numbers";
        }
        for (int i = 0; i < vector.length; i++) {
            if (!Float.isFinite(vector[i])) {
                return "has no finite number at place " + (i + 1) + "; compute that embedding again";
            }
        }
        return vector.length == size
                ? ""
                : "has " + Plural.of(vector.length, "number") + " where most rows have " + size
                        + "; make all embeddings with one model";
    }
}
