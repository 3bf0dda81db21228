package dev.docsim.input.table;

import dev.docsim.UserError;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.FileStream;
import dev.docsim.input.file.SourceFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.BadConfigurationException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** The records of a Parquet file, one after another. */
public final class ParquetRecords implements Closeable {
    private final String file;
    private final ParquetFileReader reader;
    private MessageType projection;
    private @Nullable RecordReader<Group> records;
    private long leftInGroup;

    public ParquetRecords(Storage storage, SourceFile source) throws IOException {
        file = source.display();
        InputFile stored = new InputFile() {
            @Override
            public long getLength() {
                return source.size();
            }

            @Override
            public SeekableInputStream newStream() {
                return FileStream.open(storage, source);
            }

            @Override
            public String toString() {
                // Parquet starts its error messages with this name, and ours already name the file.
                return "it";
            }
        };
        reader = ParquetFileReader.open(
                stored,
                HadoopReadOptions.builder(storage.configuration(source.path()))
                        .withUseHadoopVectoredIo(false)
                        .build());
        projection = schema();
    }

    public MessageType schema() {
        return reader.getFileMetaData().getSchema();
    }

    /** What the file's writer has noted in it. */
    public Map<String, String> metadata() {
        return reader.getFileMetaData().getKeyValueMetaData();
    }

    /** Gives the records this schema. It may leave out fields, and add optional ones. Call it before reading. */
    public void project(MessageType wanted) {
        projection = wanted;
        reader.setRequestedSchema(wanted);
    }

    List<BlockMetaData> rowGroups() {
        return reader.getRowGroups();
    }

    /** Passes over the row groups that lie within the first so many records. Returns how many records those have. */
    public long skipGroupsWithin(long records) {
        long skipped = 0;
        for (BlockMetaData group : rowGroups()) {
            if (skipped + group.getRowCount() > records) {
                break;
            }
            skipped += group.getRowCount();
            reader.skipNextRowGroup();
        }
        return skipped;
    }

    /** Null at the end. */
    public @Nullable Group next() throws IOException {
        while (records == null || leftInGroup == 0) {
            PageReadStore pages = nextRowGroup();
            if (pages == null) {
                return null;
            }
            leftInGroup = pages.getRowCount();
            MessageColumnIO columnIo = new ColumnIOFactory().getColumnIO(projection, schema());
            records = columnIo.getRecordReader(pages, new GroupRecordConverter(projection));
        }
        leftInGroup--;
        return records.read();
    }

    private @Nullable PageReadStore nextRowGroup() throws IOException {
        try {
            return reader.readNextRowGroup();
        } catch (BadConfigurationException e) {
            throw new UserError(file + " is compressed with a codec that Spark lacks, such as Brotli. "
                    + "Save it with Snappy, Zstandard or gzip.");
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
