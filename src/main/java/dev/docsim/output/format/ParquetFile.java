package dev.docsim.output.format;

import dev.docsim.engine.Storage;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.schema.MessageType;

/** A table in Parquet. */
record ParquetFile(List<Column> columns) implements PartFormat<Rows> {
    @Override
    public String extension() {
        return Format.PARQUET.toString();
    }

    @Override
    public long writePart(Storage storage, Path part, boolean withHeader, Iterator<Rows> batches) throws IOException {
        try (ParquetTableWriter writer = new ParquetTableWriter(storage, part, columns)) {
            batches.forEachRemaining(rows -> rows.writeTo(writer));
        }
        return 0;
    }

    @Override
    public Path join(Storage storage, List<Path> parts, Path whole) throws IOException {
        return parts.size() == 1
                ? parts.get(0)
                : concatenate(storage, parts, whole, ParquetSchema.of(columns), Map.of());
    }

    /** Joins files with this schema into one, without decoding them. */
    static Path concatenate(
            Storage storage, List<Path> parts, Path whole, MessageType schema, Map<String, String> metadata)
            throws IOException {
        try (ParquetFileWriter writer = new ParquetFileWriter(
                HadoopOutputFile.fromPath(whole, storage.configuration(whole)),
                schema,
                ParquetFileWriter.Mode.CREATE,
                ParquetWriter.DEFAULT_BLOCK_SIZE,
                0,
                null,
                ParquetProperties.builder().build())) {
            writer.start();
            for (Path part : parts) {
                writer.appendFile(HadoopInputFile.fromPath(part, storage.configuration(whole)));
            }
            writer.end(metadata);
        }
        return whole;
    }
}
