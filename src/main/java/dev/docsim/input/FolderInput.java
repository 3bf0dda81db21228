package dev.docsim.input;

import dev.docsim.UserError;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Storage;
import dev.docsim.input.document.Document;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.CellType;
import dev.docsim.input.table.ColumnType;
import dev.docsim.input.table.DocumentCells;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.input.table.Row;
import dev.docsim.input.table.Table;
import java.util.List;
import java.util.function.Function;

/** Reads files as one document each, with the columns that their paths give. */
final class FolderInput {
    private FolderInput() {}

    static Input read(InputReader reader, InputFiles source, Side side, boolean toCopy) {
        DocumentCells cells = reader.cells();
        List<String> same = reader.columns().same();
        if (!reader.columns().vectors().isEmpty()) {
            throw new UserError(source.location()
                    + " is not a table, so it has no --embedding-column. Compute the embeddings with --model.");
        }
        List<Row> rows = cells.listColumns().isEmpty() && same.isEmpty()
                ? List.of()
                : source.files().stream().map(DocumentFiles::columns).toList();
        List<String> names =
                rows.stream().flatMap(row -> row.names().stream()).distinct().toList();
        reader.requireNeeded(source, names);
        Storage storage = reader.engine().storage();
        CachedRdd<List<Document>> batches = new CachedRdd<>(source.distribute(reader.engine())
                .flatMap(files -> Iterators.until(new DocumentFiles(storage, files, side, cells, same)::nextBatch)));
        Function<String, ColumnType> typeOf =
                column -> ColumnType.firstOf(Table.fittingTypes(rows, column, cells.getNullValues(column)));
        Input.CopySource paths = toCopy
                ? new Input.CopySource(
                        source,
                        new Table(
                                source.location(),
                                source.distribute(reader.engine())
                                        .map(files -> files.stream()
                                                .map(DocumentFiles::path)
                                                .toList())))
                : null;
        List<CellType> types =
                cells.kept().stream().map(column -> column.inferCellType(rows)).toList();
        InputSummary summary =
                InputSummary.of(source, side, KeptColumn.of(cells.kept(), types, source.location(), names), List.of());
        return new Input(batches.rdd(), summary, typeOf, batches::release, paths);
    }
}
