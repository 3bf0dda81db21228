package dev.docsim.input.table;

import dev.docsim.UserError;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.input.document.Document;
import dev.docsim.input.document.ReadFailures;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.NullValues;
import dev.docsim.input.file.ReadStatus;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.util.TaskCompletionListener;

/** A table that has been parsed once and cached, with the names of its columns and a number for each row. */
public final class Table {
    private final CachedRdd<List<Row>> batches;
    private final TableColumns columns = new TableColumns();
    private final List<String> names;
    private final List<String> notes;
    private final long[] rowsBefore;
    private final ReadFailures failures = new ReadFailures();

    private record PartitionSummary(long rows, TableColumns columns, ReadFailures failures, List<String> ignored)
            implements Serializable {
        static PartitionSummary of(Iterator<List<Row>> batches) {
            long rows = 0;
            TableColumns columns = new TableColumns();
            ReadFailures failures = new ReadFailures();
            List<String> ignored = new ArrayList<>();
            while (batches.hasNext()) {
                Row previous = null;
                for (Row row : batches.next()) {
                    rows += row.isNumbered() ? 1 : 0;
                    if (row.skip() != null && row.skip().status() == ReadStatus.UNREADABLE) {
                        failures.add(row.location(), row.skip().reason());
                    } else if (row.skip() != null) {
                        if (ignored.isEmpty() && !row.skip().isLink()) {
                            ignored.add(row.location() + ", " + row.skip().reason());
                        }
                    } else if (previous == null
                            || !row.names().equals(previous.names())
                            || !row.schema().equals(previous.schema())) {
                        previous = row;
                        columns.add(row);
                    }
                }
            }
            return new PartitionSummary(rows, columns, failures, ignored);
        }
    }

    /** Makes documents of a row. */
    public interface RowMapper extends Serializable {
        /** The row's {@code number} counts from 1 over all parts. */
        void map(Row row, long number, List<Document> documents);
    }

    public static Table read(Engine engine, InputFiles source, InputSettings settings, ColumnSelection columns) {
        if (source.dataset() != null) {
            Table table = new Table(source.location(), DatasetRows.of(source.location(), source.dataset(), columns));
            columns.check(source.location(), table.names);
            return table;
        }
        TableFileReader.Opener opener =
                new TableFileReader.Opener(engine.storage(), source.format(), settings, columns);
        Table table = new Table(
                source.location(),
                Rdds.distribute(engine.spark(), FilePiece.spread(engine, source, opener))
                        .flatMap(files -> {
                            TableFileReader reader = new TableFileReader(opener, files);
                            TaskContext.get()
                                    .addTaskCompletionListener((TaskCompletionListener) task -> reader.close());
                            return Iterators.until(reader::nextBatch);
                        }));
        columns.check(source.location(), table.names);
        return table;
    }

    public Table(String location, JavaRDD<List<Row>> rows) {
        batches = new CachedRdd<>(rows);
        List<PartitionSummary> partitions =
                Rdds.collect(batches.rdd().mapPartitions(own -> Iterators.only(PartitionSummary.of(own))));
        rowsBefore = new long[partitions.size() + 1];
        for (int i = 0; i < partitions.size(); i++) {
            rowsBefore[i + 1] = rowsBefore[i] + partitions.get(i).rows();
            columns.addAll(partitions.get(i).columns());
            failures.addAll(partitions.get(i).failures());
        }
        notes = partitions.stream()
                .flatMap(partition -> partition.ignored().stream())
                .limit(1)
                .map(first -> "Ignored a part of the table. The first is " + first + ".")
                .toList();
        names = columns.listNames();
        if (names.isEmpty()) {
            throw new UserError(
                    failures.count() > 0 ? failures.toString() : location + " has no rows. Check the input.");
        }
    }

    public JavaRDD<List<Row>> rows() {
        List<String> exactNames = columns.listCaseSensitiveNames();
        return exactNames.isEmpty()
                ? batches.rdd()
                : batches.rdd()
                        .map(batch -> batch.stream()
                                .map(row -> row.withExactNames(exactNames))
                                .toList());
    }

    /** Every column that some row has, in order of first appearance. */
    public List<String> names() {
        return names;
    }

    /** The columns of the source, without the paths into its nested fields. */
    public List<String> listFieldNames() {
        return columns.listFieldNames();
    }

    public boolean has(String column) {
        return ColumnSelection.indexOf(names, column) >= 0;
    }

    /** Notes for the closing summary. */
    public List<String> getNotes() {
        return notes;
    }

    public ReadFailures failures() {
        return failures;
    }

    public ColumnType type(String column, NullValues nullValues) {
        Set<ColumnType> fitting = EnumSet.allOf(ColumnType.class);
        Rdds.collect(batches.rdd().map(rows -> fittingTypes(rows, column, nullValues)))
                .forEach(fitting::retainAll);
        return ColumnType.firstOf(fitting);
    }

    /** Returns each column's declared type, or otherwise infers one. That takes one Spark job for all columns. */
    public List<CellType> findCellTypes(List<CarriedColumn> carried) {
        List<Optional<CellType>> declared = columns.findDeclaredTypes(
                carried.stream().map(CarriedColumn::name).toList());
        List<CarriedColumn> undeclared = IntStream.range(0, carried.size())
                .filter(i -> declared.get(i).isEmpty())
                .mapToObj(carried::get)
                .toList();
        Iterator<InferredType> inferred = undeclared.isEmpty()
                ? Collections.emptyIterator()
                : inferTypes(undeclared).iterator();
        return declared.stream()
                .map(type -> type.orElseGet(() -> inferred.next().toCellType()))
                .toList();
    }

    private List<InferredType> inferTypes(List<CarriedColumn> carried) {
        List<List<InferredType>> batchTypes = Rdds.collect(rows().map(batch ->
                carried.stream().map(column -> column.inferType(batch)).toList()));
        List<InferredType> types = batchTypes.get(0);
        for (List<InferredType> other : batchTypes.subList(1, batchTypes.size())) {
            IntStream.range(0, types.size()).forEach(i -> types.get(i).addAll(other.get(i)));
        }
        return types;
    }

    public static Set<ColumnType> fittingTypes(List<Row> rows, String column, NullValues nullValues) {
        Set<ColumnType> fitting = EnumSet.allOf(ColumnType.class);
        for (int i = 0; i < rows.size() && fitting.size() > 1; i++) {
            Row row = rows.get(i);
            fitting.removeIf(type -> !type.fits(row.cell(column, nullValues), row.type(column)));
        }
        return fitting;
    }

    public JavaRDD<List<Document>> documents(RowMapper mapper) {
        long[] before = rowsBefore;
        Function2<Integer, Iterator<List<Row>>, Iterator<List<Document>>> map = (partition, rows) -> {
            AtomicLong number = new AtomicLong(before[partition]);
            return Iterators.map(rows, batch -> {
                List<Document> documents = new ArrayList<>(batch.size());
                batch.forEach(row -> mapper.map(row, number.addAndGet(row.isNumbered() ? 1 : 0), documents));
                return documents;
            });
        };
        return rows().mapPartitionsWithIndex(map, false);
    }

    public void release() {
        batches.release();
    }
}
