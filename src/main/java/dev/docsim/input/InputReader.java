package dev.docsim.input;

import static java.util.Objects.requireNonNullElse;

import dev.docsim.UserError;
import dev.docsim.engine.Engine;
import dev.docsim.engine.StageTimer;
import dev.docsim.input.file.ColumnNames;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.file.InputFormat;
import dev.docsim.input.file.InputOptions;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.input.file.TextColumns;
import dev.docsim.input.table.CarriedColumn;
import dev.docsim.input.table.ColumnSelection;
import dev.docsim.input.table.ColumnType;
import dev.docsim.input.table.DocumentCells;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.input.table.RowMappers;
import dev.docsim.input.table.Table;
import dev.docsim.input.table.VectorColumns;
import dev.docsim.method.MethodOptions;
import dev.docsim.option.Option;
import dev.docsim.option.SqlLocations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads inputs under one set of settings.
 *
 * @param extraColumns become further cells after the kept ones. Each has the option that names it
 * @param needsStableIds whether the ids of the documents appear in the result
 */
public record InputReader(
        Engine engine,
        InputSettings settings,
        List<Map.Entry<String, Option<?>>> extraColumns,
        boolean needsStableIds) {
    static final String ID = "id";
    static final String LABEL = "label";
    private static final String TITLE = "title";

    public InputReader(Engine engine, InputSettings settings) {
        this(engine, settings, List.of(), true);
    }

    public InputReader with(InputSettings otherSettings) {
        return new InputReader(engine, otherSettings, extraColumns, needsStableIds);
    }

    public InputReader with(ColumnNames columns) {
        return with(settings.with(columns));
    }

    /** A reader whose documents end in the cells of these columns, which an option needs. */
    public InputReader alsoReading(List<String> columns, Option<?> option) {
        List<Map.Entry<String, Option<?>>> all = new ArrayList<>(extraColumns);
        columns.forEach(column -> all.add(Map.entry(column, option)));
        return new InputReader(engine, settings, all, needsStableIds);
    }

    /** A reader for an input whose ids do not appear in the result. */
    public InputReader allowingUnstableIds() {
        return new InputReader(engine, settings, extraColumns, false);
    }

    public ColumnNames columns() {
        return settings.columns();
    }

    /** Whether the input is a table whose first rows have the default columns of pairs. */
    public boolean holdsPairs(String location) {
        return timed(() -> PairInput.isAt(this, location));
    }

    /** Reads a table or a folder as documents. */
    public Input documents(String location, Side side) {
        return timed(() -> {
            InputFiles source = InputFiles.find(engine, location, settings, side);
            return source.format() == InputFormat.DOCUMENTS
                    ? FolderInput.read(this, source, side, false)
                    : rows(source, side, false, false);
        });
    }

    /**
     * Like {@link #documents}, with a {@link Input.CopySource}. With {@code allColumns}, its rows are whole.
     */
    public Input documentsToCopy(InputFiles source, boolean allColumns) {
        return timed(() -> {
            return source.format() == InputFormat.DOCUMENTS
                    ? FolderInput.read(this, source, Side.INPUT, true)
                    : rows(source, Side.INPUT, true, allColumns);
        });
    }

    /** Reads a table with two texts a row, keeping all its columns. */
    public Input pairs(String location, Side side) {
        return timed(() -> PairInput.read(this, location, side, false));
    }

    /** Like {@link #pairs}, but an empty or broken row gives an empty pair, so that all rows keep their places. */
    public Input pairForEveryRow(String location) {
        return timed(() -> PairInput.read(this, location, Side.INPUT, true));
    }

    /** Reads a table whose columns are known by their positions. Its header, if it has one, is its first row. */
    public Table byPosition(String location) {
        return timed(() -> {
            InputSettings plain = settings.withDefaultColumns();
            InputFiles source = InputFiles.find(engine, location, plain, Side.INPUT);
            if (!hasColumns(source)) {
                throw new UserError(location + " is not a table. Give a CSV, TSV, Excel, JSON or Parquet file.");
            }
            return Table.read(engine, source, plain, new ColumnSelection(List.of(), null));
        });
    }

    private <T> T timed(StageTimer.Work<T> work) {
        return engine.stages().time("read", work);
    }

    static boolean hasColumns(InputFiles source) {
        return source.format() != InputFormat.DOCUMENTS && source.format() != InputFormat.LINES;
    }

    private Input rows(InputFiles source, Side side, boolean toCopy, boolean allColumns) {
        TextColumns texts = requireNonNullElse(columns().texts(), TextColumns.DEFAULT);
        boolean needsText = columns().needsText() || columns().texts() != null;
        List<String> others = Stream.of(
                        List.of(id(), label()),
                        settings.titles() ? List.of(TITLE) : List.<String>of(),
                        cells().listColumns(),
                        columns().same(),
                        needsText ? List.<String>of() : texts.names())
                .flatMap(List::stream)
                .toList();
        List<String> vectors = vectorColumns(1);
        // A header is known by its first text column, or without a need for texts, by that of the vectors.
        ColumnSelection selection = new ColumnSelection(
                needsText ? texts.names() : vectors,
                needsText ? columns().textOption() : MethodOptions.EMBEDDING_COLUMN.toString(),
                others,
                vectors,
                false,
                allColumns);
        checkHasStableIds(source);
        Table table = table(source, selection);
        Table.RowMapper mapper = VectorColumns.around(
                new RowMappers.Single(
                        side,
                        table.has(id()) ? id() : null,
                        texts,
                        label(),
                        settings.titles() ? TITLE : null,
                        cells(),
                        columns().same()),
                vectors,
                table);
        List<String> notes = table.has(id()) || !hasColumns(source)
                ? List.of()
                : List.of(source.location() + " has no column 'id', so its ids are row numbers. Name another with "
                        + columns().idOption() + ".");
        Function<String, ColumnType> typeOf = column -> table.type(column, cells().getNullValues(column));
        List<CarriedColumn> carried = cells().kept();
        List<KeptColumn> kept = KeptColumn.of(carried, table.findCellTypes(carried), source.location(), table.names());
        InputSummary summary = InputSummary.of(source, side, kept, ListUtils.union(notes, table.getNotes()));
        summary = table.has(id()) ? summary : summary.withRowNumberIds();
        return toCopy
                ? new Input(table.documents(mapper), summary, typeOf, () -> {}, new Input.CopySource(source, table))
                : new Input(table.documents(mapper), summary, typeOf, table::release, null);
    }

    /** Refuses a table or a query without an id column, since Spark SQL may give its rows in any order. */
    private void checkHasStableIds(InputFiles source) {
        if (needsStableIds
                && columns().id() == null
                && source.dataset() != null
                && SqlLocations.isSql(source.location())) {
            List<String> names = List.of(source.dataset().columns());
            if (ColumnSelection.indexOf(names, ID) < 0) {
                throw new UserError(source.location()
                        + " has no column 'id', and its row numbers can differ between runs. "
                        + "Name a column of unique values with " + columns().idOption() + ". It has: "
                        + StringUtils.abbreviate(String.join(", ", names), 300) + ".");
            }
        }
    }

    /** The strings of ids and texts stay strings, however they are spelled. */
    List<CarriedColumn> listCarriedColumns(List<String> names, TextColumns texts) {
        List<String> verbatim = ListUtils.union(texts.names(), List.of(id()));
        return names.stream()
                .map(name -> ColumnSelection.indexOf(verbatim, name) >= 0
                        ? CarriedColumn.ofVerbatim(name)
                        : new CarriedColumn(name, settings.nullValues(), true))
                .toList();
    }

    List<String> vectorColumns(int textsInRow) {
        if (!columns().vectors().isEmpty() && columns().vectors().size() != textsInRow) {
            throw new UserError(
                    "--embedding-column names one column for documents, and two for pairs, such as vector_a,vector_b.");
        }
        return columns().vectors();
    }

    public String id() {
        return requireNonNullElse(columns().id(), ID);
    }

    public String label() {
        return requireNonNullElse(columns().label(), LABEL);
    }

    /** The columns of the documents' cells. */
    DocumentCells cells() {
        return new DocumentCells(
                listCarriedColumns(
                        columns().kept(), requireNonNullElse(columns().texts(), TextColumns.DEFAULT)),
                extraColumns.stream().map(Map.Entry::getKey).toList(),
                id(),
                settings.nullValues());
    }

    /** Refuses a table that lacks a column that the user has named. A kept one may still be in the other input. */
    Table table(InputFiles source, ColumnSelection selection) {
        Table table = Table.read(engine, source, settings, selection);
        requireIdAndLabel(source.location(), table.names(), columns());
        requireNeeded(source, table.names());
        return table;
    }

    static void requireIdAndLabel(String location, List<String> present, ColumnNames columns) {
        if (columns.id() != null) {
            ColumnSelection.require(location, present, columns.id(), columns.idOption());
        }
        if (columns.label() != null) {
            ColumnSelection.require(location, present, columns.label(), InputOptions.LABEL_COLUMN.toString());
        }
    }

    void requireNeeded(InputFiles source, List<String> present) {
        columns()
                .same()
                .forEach(column ->
                        ColumnSelection.require(source.location(), present, column, SideOptions.SAME.toString()));
        columns()
                .vectors()
                .forEach(column -> ColumnSelection.require(
                        source.location(), present, column, MethodOptions.EMBEDDING_COLUMN.toString()));
        extraColumns.forEach(column -> ColumnSelection.require(
                source.location(), present, column.getKey(), column.getValue().toString()));
    }
}
