package dev.docsim.output.format;

import dev.docsim.UserError;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.SourceFile;
import dev.docsim.input.table.CellType;
import dev.docsim.input.table.ParquetRecords;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of Parquet files that share a schema, copied without conversion.
 *
 * @param sample one of the files. A schema itself cannot be sent to a task
 * @param folderColumns the columns that the files' folders give them
 */
public record ParquetCopy(SourceFile sample, List<String> folderColumns) implements PartFormat<ParquetCopy.Selection> {
    /** The rows of a file to copy, by their numbers from 1. */
    public record Selection(SourceFile file, BitSet rows) implements Serializable {}

    /** Returns null unless all {@code files} are readable and have one schema. */
    public static @Nullable ParquetCopy createIfUniform(Storage storage, List<SourceFile> files) {
        Set<MessageType> schemas = new HashSet<>();
        for (SourceFile file : files) {
            try (ParquetRecords records = new ParquetRecords(storage, file)) {
                schemas.add(records.schema());
            } catch (IOException | RuntimeException unreadable) {
                // The task that reads the file reports the cause.
                return null;
            }
        }
        List<String> partitionColumns = files.stream()
                .flatMap(file -> file.partitionColumns().keySet().stream())
                .distinct()
                .toList();
        return schemas.size() == 1 ? new ParquetCopy(files.get(0), partitionColumns) : null;
    }

    /** The files' schema, with the columns of their directories. */
    private MessageType schema(Storage storage) throws IOException {
        try (ParquetRecords records = new ParquetRecords(storage, sample)) {
            MessageType schema = records.schema();
            Stream<Type> ofFolders = folderColumns.stream()
                    .filter(column -> !schema.containsField(column))
                    .map(CellType.TEXT::toParquetField);
            return new MessageType(
                    schema.getName(),
                    Stream.concat(schema.getFields().stream(), ofFolders).toList());
        }
    }

    @Override
    public String extension() {
        return Format.PARQUET.toString();
    }

    @Override
    public long writePart(Storage storage, Path part, boolean withHeader, Iterator<Selection> batches)
            throws IOException {

        MessageType schema = schema(storage);
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                        HadoopOutputFile.fromPath(part, storage.configuration(part)))
                .withConf(storage.configuration(part))
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withType(schema)
                .build()) {
            while (batches.hasNext()) {
                copy(storage, batches.next(), schema, writer);
            }
        }
        return 0;
    }

    private static void copy(Storage storage, Selection selection, MessageType schema, ParquetWriter<Group> writer)
            throws IOException {
        try (ParquetRecords records = new ParquetRecords(storage, selection.file())) {
            Map<String, String> fromFolders = selection.file().partitionColumns();
            fromFolders
                    .entrySet()
                    .removeIf(column ->
                            column.getValue().isEmpty() || records.schema().containsField(column.getKey()));
            records.project(schema);
            int skipped = (int) records.skipGroupsWithin(selection.rows().nextSetBit(0) - 1L);
            for (int number = skipped + 1; number < selection.rows().length(); number++) {
                Group record = records.next();
                if (record == null) {
                    throw new UserError(selection.file().display() + " has changed during the run. Run it again.");
                }
                if (selection.rows().get(number)) {
                    fromFolders.forEach(record::add);
                    writer.write(record);
                }
            }
        }
    }

    @Override
    public Path join(Storage storage, List<Path> parts, Path whole) throws IOException {
        MessageType schema = schema(storage);
        try (ParquetRecords first = new ParquetRecords(storage, sample)) {
            // The writer's notes, such as pandas' time zones, only fit the schema that it wrote.
            return ParquetFile.concatenate(
                    storage, parts, whole, schema, first.schema().equals(schema) ? first.metadata() : Map.of());
        }
    }
}
