package dev.docsim.command.duplicates;

import static java.util.Objects.requireNonNull;

import dev.docsim.UserError;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Engine;
import dev.docsim.input.Input;
import dev.docsim.input.file.InputFormat;
import dev.docsim.input.file.SourceFile;
import dev.docsim.input.table.CarriedColumn;
import dev.docsim.input.table.CellType;
import dev.docsim.input.table.Row;
import dev.docsim.output.SingleFile;
import dev.docsim.output.format.CsvWriter;
import dev.docsim.output.format.Format;
import dev.docsim.output.format.GzipFile;
import dev.docsim.output.format.JsonArrayFile;
import dev.docsim.output.format.ParquetCopy;
import dev.docsim.output.format.PartFormat;
import dev.docsim.output.format.TextFile;
import dev.docsim.result.AdditionalFile;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes some rows of an input to one file, with all their columns.
 *
 * @param format null for plain lines
 * @param parquetCopy null unless Parquet records can be copied without conversion
 */
record RowCopier(
        Engine engine,
        Input.CopySource source,
        SingleFile file,
        @Nullable Format format,
        boolean compressed,
        @Nullable ParquetCopy parquetCopy) {

    AdditionalFile.Staged stage(JavaRDD<List<Row>> rows) throws IOException {
        if (parquetCopy != null) {
            return stageBatches(selectParquetRecords(rows), parquetCopy);
        }
        if (format == null) {
            return stageBatches(toLines(rows, row -> row.cells().get(row.cells().size() - 1)), TextFile.LINES);
        }
        InputFormat inputFormat = source.files().format();
        if ((inputFormat == InputFormat.JSON || inputFormat == InputFormat.JSONL)
                && (format == Format.JSON || format == Format.JSONL)) {
            return stageBatches(
                    toLines(rows, Row::original),
                    format == Format.JSON ? new JsonArrayFile(TextFile.LINES) : TextFile.LINES);
        }
        return stageCells(rows, format);
    }

    private static JavaRDD<Rows> toLines(JavaRDD<List<Row>> rows, Function<Row, String> toLine) {
        return rows.map(batch -> {
            List<String> lines = new ArrayList<>();
            for (Row row : batch) {
                lines.add(toLine.call(row));
            }
            return sink -> lines.forEach(line -> {
                sink.text(line);
                sink.endRow();
            });
        });
    }

    private AdditionalFile.Staged stageCells(JavaRDD<List<Row>> rows, Format outputFormat) throws IOException {
        List<CarriedColumn> carried = source.table().listFieldNames().stream()
                .map(CarriedColumn::ofVerbatim)
                .toList();
        List<CellType> types = outputFormat == Format.PARQUET
                ? source.table().findCellTypes(carried)
                : Collections.nCopies(carried.size(), CellType.TEXT);
        List<Column> columns = IntStream.range(0, carried.size())
                .mapToObj(i -> new Column(carried.get(i).name(), Column.Type.CELL, types.get(i)))
                .toList();
        return stageBatches(
                rows.<Rows>map(batch -> sink -> batch.forEach(row -> {
                    carried.forEach(column -> sink.text(encodeCell(row, column)));
                    sink.endRow();
                })),
                outputFormat.of(columns, CsvWriter.Escaping.QUOTES));
    }

    private static String encodeCell(Row row, CarriedColumn column) {
        String cell = column.readCell(row).encode();
        // Only JSON can spell an unpaired surrogate.
        if (!row.original().isEmpty()
                && cell.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new UserError(row.location() + ": its '" + column.name()
                    + "' has an unpaired surrogate, which UTF-8 cannot encode. End --kept in .jsonl.");
        }
        return cell;
    }

    private JavaRDD<ParquetCopy.Selection> selectParquetRecords(JavaRDD<List<Row>> rows) {
        BroadcastValue<Map<String, SourceFile>> files = engine.broadcast(
                source.files().files().stream().collect(Collectors.toMap(SourceFile::display, each -> each)));
        return rows.mapPartitions(batches -> {
            Map<String, BitSet> byFile = new LinkedHashMap<>();
            batches.forEachRemaining(batch ->
                    batch.forEach(row -> byFile.computeIfAbsent(row.location().file(), first -> new BitSet())
                            .set(Math.toIntExact(row.location().line()))));
            return byFile.entrySet().stream()
                    .map(entry -> new ParquetCopy.Selection(
                            requireNonNull(files.get().get(entry.getKey())), entry.getValue()))
                    .iterator();
        });
    }

    private <B> AdditionalFile.Staged stageBatches(JavaRDD<B> batches, PartFormat<B> partFormat) throws IOException {
        return file.stage(batches, compressed ? new GzipFile<>(partFormat) : partFormat);
    }
}
