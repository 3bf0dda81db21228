package dev.docsim.output.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.engine.Storage;
import dev.docsim.input.table.NestedValue;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.hadoop.fs.Path;

/** Reads back one file of a result folder's table. */
public abstract class PartReader {
    public static PartReader of(Storage storage, Path file) {
        Format format = Format.ofFile(file.getName()).orElseThrow();
        return switch (format) {
            case CSV, TSV -> new Csv(storage, file, format.delimiter());
            case JSONL -> new JsonLines(storage, file);
            case PARQUET -> new ParquetPartReader(storage, file);
            case JSON, XLSX -> throw new IllegalArgumentException(file + " is no part of a table");
        };
    }

    public abstract List<String> columns() throws IOException;

    /** Passes on the rows in order. Returns false as soon as {@code more} does. */
    public abstract boolean forEachWhile(Predicate<List<String>> more) throws IOException;

    /** Adds the rows that have one of the ids in one of the {@code idColumns}, which lead the table. */
    public void collect(List<String> idColumns, Set<String> ids, List<List<String>> rows) throws IOException {
        forEachWhile(row -> {
            if (!Collections.disjoint(ids, row.subList(0, idColumns.size()))) {
                rows.add(row);
            }
            return true;
        });
    }

    private static final class Csv extends PartReader {
        private final Storage storage;
        private final Path file;

        private final char delimiter;

        Csv(Storage storage, Path file, char delimiter) {
            this.delimiter = delimiter;
            this.storage = storage;
            this.file = file;
        }

        private CSVParser open() throws IOException {
            return CSVParser.parse(
                    storage.open(file),
                    UTF_8,
                    CSVFormat.RFC4180.builder().setDelimiter(delimiter).get());
        }

        @Override
        public List<String> columns() throws IOException {
            try (CSVParser records = open()) {
                return records.stream().findFirst().map(Csv::texts).orElse(List.of());
            }
        }

        @Override
        public boolean forEachWhile(Predicate<List<String>> more) throws IOException {
            try (CSVParser records = open()) {
                return records.stream().skip(1).map(Csv::texts).allMatch(more);
            }
        }

        /** Without the apostrophes that keep a spreadsheet from running a text as a formula. */
        private static List<String> texts(CSVRecord record) {
            return record.stream()
                    .map(cell ->
                            cell.startsWith("'") && CsvWriter.isFormula(cell.substring(1)) ? cell.substring(1) : cell)
                    .toList();
        }
    }

    private static final class JsonLines extends PartReader {
        private final Storage storage;
        private final Path file;

        JsonLines(Storage storage, Path file) {
            this.storage = storage;
            this.file = file;
        }

        /** Passes on each row's values by column. Returns false as soon as {@code more} does. */
        private boolean readRows(Predicate<Map<String, NestedValue>> more) throws IOException {
            try (BufferedReader in = new BufferedReader(new InputStreamReader(storage.open(file), UTF_8))) {
                return in.lines()
                        .map(line -> ((NestedValue.Fields) NestedValue.parse(line)).fields())
                        .allMatch(more);
            }
        }

        @Override
        public List<String> columns() throws IOException {
            List<String> names = new ArrayList<>();
            readRows(row -> !names.addAll(row.keySet()));
            return names;
        }

        @Override
        public boolean forEachWhile(Predicate<List<String>> more) throws IOException {
            return readRows(row ->
                    more.test(row.values().stream().map(NestedValue::toText).toList()));
        }
    }
}
