package dev.docsim.output.format;

import dev.docsim.engine.Storage;
import dev.docsim.input.table.ParquetValues;
import dev.docsim.measure.Scores;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** Reads back what {@link ParquetTableWriter} wrote. */
final class ParquetPartReader extends PartReader {
    private final Storage storage;
    private final Path file;

    ParquetPartReader(Storage storage, Path file) {
        this.storage = storage;
        this.file = file;
    }

    @Override
    public List<String> columns() throws IOException {
        Configuration configuration = storage.configuration(file);
        try (ParquetFileReader reader = ParquetFileReader.open(
                HadoopInputFile.fromPath(file, configuration),
                HadoopReadOptions.builder(configuration).build())) {
            return reader.getFileMetaData().getSchema().getFields().stream()
                    .map(Type::getName)
                    .toList();
        }
    }

    @Override
    public boolean forEachWhile(Predicate<List<String>> more) throws IOException {
        return read(FilterCompat.NOOP, more);
    }

    /** Rows are sorted by id, so Parquet's statistics let it skip nearly all pages. */
    @Override
    public void collect(List<String> idColumns, Set<String> ids, List<List<String>> rows) throws IOException {
        Set<Binary> wanted = ids.stream().map(Binary::fromString).collect(Collectors.toSet());
        FilterPredicate inAnyColumn = idColumns.stream()
                .<FilterPredicate>map(column -> FilterApi.in(FilterApi.binaryColumn(column), wanted))
                .reduce(FilterApi::or)
                .orElseThrow();
        read(FilterCompat.get(inAnyColumn), rows::add);
    }

    private boolean read(FilterCompat.Filter filter, Predicate<List<String>> more) throws IOException {
        try (ParquetReader<Group> reader = ParquetReader.builder(new GroupReadSupport(), file)
                .withConf(storage.configuration(file))
                .withFilter(filter)
                .build()) {
            for (Group record = reader.read(); record != null; record = reader.read()) {
                if (!more.test(cells(record))) {
                    return false;
                }
            }
            return true;
        }
    }

    private static List<String> cells(Group record) {
        String[] cells = new String[record.getType().getFieldCount()];
        Arrays.setAll(cells, field -> record.getFieldRepetitionCount(field) == 0 ? "" : text(record, field));
        return List.of(cells);
    }

    /** Parquet does not mark which doubles are scores, so any that a score can be gets a score's six decimals. */
    private static String text(Group record, int field) {
        if (record.getType().getType(field) instanceof PrimitiveType type
                && type.getPrimitiveTypeName() == PrimitiveTypeName.DOUBLE) {
            double value = record.getDouble(field, 0);
            int score = Scores.round(value);
            if (Scores.toDouble(score) == value) {
                return Scores.append(new StringBuilder(), score).toString();
            }
        }
        return ParquetValues.of(record, field).toText();
    }
}
