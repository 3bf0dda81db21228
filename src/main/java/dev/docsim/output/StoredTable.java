package dev.docsim.output;

import dev.docsim.engine.Storage;
import dev.docsim.output.format.PartReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/** A table of a {@link StoredResult}. In every format, cells are read as text. */
public final class StoredTable {
    private final Storage storage;
    private final List<Path> parts;
    private final List<String> columns;

    StoredTable(Storage storage, List<Path> parts) throws IOException {
        this.storage = storage;
        this.parts = parts;
        List<String> names = List.of();
        // A JSON Lines part without rows names no columns.
        for (int i = 0; i < parts.size() && names.isEmpty(); i++) {
            names = PartReader.of(storage, parts.get(i)).columns();
        }
        columns = names;
    }

    public List<String> columns() {
        return columns;
    }

    /** The columns that say which documents a row is about. Ids lead a table, so a kept column is never one. */
    public List<String> idColumns() {
        if (Collections.indexOfSubList(columns, List.of("id_a", "id_b")) == 0) {
            return columns.subList(0, 2);
        }
        return columns.indexOf("id") == 0 ? List.of("id") : List.of();
    }

    /** Passes on the rows in order, until {@code more} returns false. */
    public void forEachWhile(Predicate<List<String>> more) throws IOException {
        for (Path part : parts) {
            if (!PartReader.of(storage, part).forEachWhile(more)) {
                return;
            }
        }
    }

    /** The rows about any of these documents, in order. The table must have {@link #idColumns}. */
    public List<List<String>> rowsOf(Set<String> ids) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        for (Path part : parts) {
            PartReader.of(storage, part).collect(idColumns(), ids, rows);
        }
        return rows;
    }
}
