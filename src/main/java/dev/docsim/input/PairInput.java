package dev.docsim.input;

import static java.util.Objects.requireNonNullElse;

import dev.docsim.UserError;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.file.InputOptions;
import dev.docsim.input.file.NullValues;
import dev.docsim.input.file.Pipes;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.TextColumns;
import dev.docsim.input.table.CarriedColumn;
import dev.docsim.input.table.ColumnSelection;
import dev.docsim.input.table.DocumentCells;
import dev.docsim.input.table.FilePiece;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.input.table.Row;
import dev.docsim.input.table.RowMappers;
import dev.docsim.input.table.Table;
import dev.docsim.input.table.TableFileReader;
import dev.docsim.input.table.VectorColumns;
import java.io.IOException;
import java.util.List;

/** Reads a table with two texts in each row. */
final class PairInput {
    private static final TextColumns PAIR_COLUMNS = new TextColumns(List.of("text_a", "text_b"), List.of());

    private PairInput() {}

    static boolean isAt(InputReader reader, String location) throws IOException {
        if (reader.columns().texts() != null || Pipes.isPipe(reader.engine().storage(), location)) {
            return false;
        }
        InputFiles source = InputFiles.find(reader.engine(), location, reader.settings(), Side.INPUT);
        if (!InputReader.hasColumns(source)) {
            return false;
        }
        if (source.dataset() != null) {
            return ColumnSelection.indexOf(
                            List.of(source.dataset().columns()),
                            PAIR_COLUMNS.names().get(0))
                    >= 0;
        }
        ColumnSelection columns = new ColumnSelection(PAIR_COLUMNS.names(), List.of());
        TableFileReader.Opener opener =
                new TableFileReader.Opener(reader.engine().storage(), source.format(), reader.settings(), columns);
        try (TableFileReader table = new TableFileReader(
                opener, source.files().stream().map(FilePiece::of).toList())) {
            List<Row> rows = table.nextBatch();
            String first = PAIR_COLUMNS.names().get(0);
            return rows != null && rows.stream().anyMatch(row -> ColumnSelection.indexOf(row.names(), first) >= 0);
        } catch (UserError noPairColumns) {
            return false;
        }
    }

    static Input read(InputReader reader, String location, Side side, boolean everyRow) throws IOException {
        InputFiles source = InputFiles.find(reader.engine(), location, reader.settings(), side);
        TextColumns texts = requireNonNullElse(reader.columns().texts(), PAIR_COLUMNS);
        if (!InputReader.hasColumns(source)) {
            throw new UserError(location + " is not a table of pairs. Give a file with the columns text_a and text_b, "
                    + "and its --input-format if the name does not show it.");
        }
        if (texts.names().size() != 2 || !texts.weights().isEmpty()) {
            throw new UserError("For pairs, --text-column names two columns without weights, such as text_a,text_b.");
        }
        Table table = reader.table(
                source,
                new ColumnSelection(
                        texts.names(), reader.columns().textOption(), null, reader.vectorColumns(2), everyRow, false));
        reader.columns()
                .kept()
                .forEach(column -> ColumnSelection.require(
                        source.location(), table.names(), column, InputOptions.KEEP_COLUMNS.toString()));
        NullValues nullValues = reader.settings().nullValues();
        List<CarriedColumn> carried = reader.listCarriedColumns(table.names(), texts);
        Table.RowMapper mapper = VectorColumns.around(
                new RowMappers.Pair(
                        side,
                        texts.names(),
                        reader.label(),
                        new DocumentCells(carried, List.of(), reader.id(), nullValues),
                        everyRow),
                reader.columns().vectors(),
                table);
        List<KeptColumn> kept = KeptColumn.of(carried, table.findCellTypes(carried), source.location(), table.names());
        InputSummary summary = InputSummary.of(source, side, kept, table.getNotes());
        return new Input(
                table.documents(mapper), summary, column -> table.type(column, nullValues), table::release, null);
    }
}
