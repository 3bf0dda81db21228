package dev.docsim.output.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.docsim.engine.Storage;
import dev.docsim.input.table.Cell;
import dev.docsim.input.table.CellType;
import dev.docsim.input.table.ParquetTypes;
import dev.docsim.measure.Scores;
import dev.docsim.result.Column;
import dev.docsim.result.RowSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file directly: Spark SQL would take seconds to start, for a job that has no query. */
final class ParquetTableWriter implements RowSink, Closeable {
    private final List<Column> columns;
    private final MessageType schema;
    private final boolean[] isString;
    private final ParquetWriter<ParquetTableWriter> writer;

    // The current row. A string is encoded only if it differs from the previous row's, since ids often repeat.
    private final boolean[] present;
    private final @Nullable String[] strings;
    private final Binary[] encodedStrings;
    private final Cell[] typedValues;
    private final long[] integers;
    private final double[] numbers;
    private int column;

    ParquetTableWriter(Storage storage, Path file, List<Column> columns) throws IOException {
        this.columns = columns;
        schema = ParquetSchema.of(columns);
        isString = new boolean[columns.size()];
        for (int i = 0; i < isString.length; i++) {
            isString[i] = ParquetTypes.isString(schema.getType(i));
        }
        present = new boolean[columns.size()];
        strings = new String[columns.size()];
        encodedStrings = new Binary[columns.size()];
        typedValues = new Cell[columns.size()];
        integers = new long[columns.size()];
        numbers = new double[columns.size()];
        Builder builder = new Builder(HadoopOutputFile.fromPath(file, storage.configuration(file)), schema)
                .withConf(storage.configuration(file))
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withSizeStatisticsEnabled(false)
                .withDictionaryEncoding(false);
        for (Column each : columns) {
            boolean isText = each.type() == Column.Type.TEXT || each.type() == Column.Type.CELL;
            if (isText || each.type() == Column.Type.INTEGER) {
                builder.withDictionaryEncoding(each.name(), true);
            }
            // Rows are in the order of the first column only, so another text's range would let no page be skipped.
            if (isText && each.content().equals(CellType.TEXT) && !each.equals(columns.get(0))) {
                builder.withStatisticsEnabled(each.name(), false);
            }
        }
        writer = builder.build();
    }

    @Override
    public void text(String value) {
        if (columns.get(column).type() == Column.Type.TEXT) {
            setString(value);
            return;
        }
        Cell cell = Cell.decode(value);
        if (isString[column] && cell.kind() != Cell.Kind.NULL) {
            setString(cell.text());
        } else {
            typedValues[column] = cell;
            present[column++] = !cell.isMissing();
        }
    }

    private void setString(String value) {
        if (!value.equals(strings[column])) {
            strings[column] = value;
            encodedStrings[column] = Binary.fromConstantByteArray(value.getBytes(UTF_8));
        }
        present[column++] = true;
    }

    @Override
    public void integer(long value) {
        integers[column] = value;
        present[column++] = true;
    }

    @Override
    public void score(int value) {
        if (value == Scores.UNDEFINED) {
            empty();
        } else {
            number(Scores.toDouble(value));
        }
    }

    @Override
    public void weight(float value) {
        number(value);
    }

    @Override
    public void number(double value) {
        numbers[column] = value;
        present[column++] = true;
    }

    @Override
    public void empty() {
        present[column++] = false;
    }

    @Override
    public void endRow() {
        column = 0;
        try {
            writer.write(this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeRowTo(RecordConsumer record) {
        record.startMessage();
        for (int i = 0; i < present.length; i++) {
            if (present[i]) {
                Column current = columns.get(i);
                record.startField(current.name(), i);
                switch (current.type()) {
                    case TEXT, LITERAL, CELL -> addText(i, record);
                    case INTEGER -> record.addLong(integers[i]);
                    case WEIGHT -> record.addFloat((float) numbers[i]);
                    case SCORE, NUMBER -> record.addDouble(numbers[i]);
                }
                record.endField(current.name(), i);
            }
        }
        record.endMessage();
    }

    private void addText(int index, RecordConsumer record) {
        if (isString[index]) {
            record.addBinary(encodedStrings[index]);
        } else {
            ParquetCells.add(typedValues[index], schema.getType(index), record);
        }
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }

    private static final class Builder extends ParquetWriter.Builder<ParquetTableWriter, Builder> {
        private final MessageType schema;

        Builder(HadoopOutputFile file, MessageType schema) {
            super(file);
            this.schema = schema;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // Both deprecated methods are abstract.
        protected WriteSupport<ParquetTableWriter> getWriteSupport(Configuration configuration) {
            return new WriteSupport<>() {
                private @Nullable RecordConsumer record;

                @Override
                public WriteContext init(Configuration unused) {
                    return new WriteContext(schema, Map.of());
                }

                @Override
                public void prepareForWrite(RecordConsumer consumer) {
                    record = consumer;
                }

                @Override
                public void write(ParquetTableWriter row) {
                    row.writeRowTo(requireNonNull(record));
                }
            };
        }
    }
}
