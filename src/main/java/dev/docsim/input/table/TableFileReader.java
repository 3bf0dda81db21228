package dev.docsim.input.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.docsim.engine.Storage;
import dev.docsim.input.document.Decoding;
import dev.docsim.input.document.Lines;
import dev.docsim.input.file.InputFormat;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.ReadErrors;
import dev.docsim.input.file.SourceFile;
import dev.docsim.input.file.SourceLocation;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a list of table files in batches of rows. A damaged file ends in a broken row that gives the reason. */
public final class TableFileReader implements Closeable {
    private static final int BATCH_CHARACTERS = 4 << 20;
    private static final int BATCH_ROWS = 20_000;
    private static final int START_BYTES = 1 << 20;

    /** How the files of one table are opened. */
    public record Opener(Storage storage, InputFormat format, InputSettings settings, ColumnSelection columns)
            implements Serializable {
        /** Null for the formats that are not text. */
        @Nullable
        Decoding decoding(SourceFile file) throws IOException {
            return switch (format) {
                case PARQUET, XLSX, XLS -> null;
                // JSON is UTF-8 by its standard, so only its start is searched for signs of anything else.
                case JSON, JSONL -> decodingOfStart(file);
                default -> Decoding.of(() -> file.open(storage), settings.encoding());
            };
        }

        private Decoding decodingOfStart(SourceFile file) throws IOException {
            return Decoding.of(
                    () -> BoundedInputStream.builder()
                            .setInputStream(file.open(storage))
                            .setMaxCount(START_BYTES)
                            .get(),
                    settings.encoding());
        }

        /** The columns of a CSV, TSV or Parquet file, from its start alone. It fails as reading the file would. */
        public List<String> header(SourceFile file) throws IOException {
            try (RowReader rows =
                    open(FilePiece.of(file), format == InputFormat.PARQUET ? null : decodingOfStart(file))) {
                Row first = rows == null ? null : rows.next();
                return first == null || first.skip() != null ? List.of() : first.names();
            }
        }

        /** Whether a task can start at any row group or line feed of the file. */
        boolean canCut(SourceFile file) {
            if (format == InputFormat.PARQUET) {
                return file.skip() == null;
            }
            if ((format != InputFormat.JSONL && format != InputFormat.LINES)
                    || file.isCompressed()
                    || file.skip() != null) {
                return false;
            }
            try {
                return requireNonNull(decoding(file)).charset().equals(UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Null for a file without content. */
        @Nullable
        RowReader open(FilePiece piece, @Nullable Decoding decoding) throws IOException {
            SourceFile file = piece.file();
            Decoding.Bytes bytes = () -> piece.open(storage);
            String name = file.display();
            if (decoding == null) {
                return format == InputFormat.PARQUET
                        ? new ParquetRows(storage, piece, columns)
                        : new ExcelRows(name, bytes, columns, settings.layout().columns());
            }
            return switch (format) {
                case JSON -> new JsonRows(name, bytes, decoding, columns);
                case JSONL ->
                    new LineRows(
                            name, new Lines(bytes, decoding, piece.linesBefore()), new JsonObjects(columns)::parseLine);
                case LINES ->
                    new LineRows(name, new Lines(bytes, decoding, piece.linesBefore()), LineRows.texts(columns));
                default -> delimited(name, bytes, decoding);
            };
        }

        private @Nullable RowReader delimited(String file, Decoding.Bytes bytes, Decoding decoding) throws IOException {
            Dialect dialect;
            try (Lines lines = new Lines(bytes, decoding)) {
                dialect = Dialect.of(file, lines, columns, settings.layout(), format == InputFormat.TSV ? "\t" : ",");
            }
            return dialect == null ? null : new DelimitedRows(file, new Lines(bytes, decoding), dialect, columns);
        }
    }

    private final Opener opener;
    private final Deque<FilePiece> files;
    private @Nullable RowReader reader;
    private Map<String, String> partitionColumns = Map.of();

    /** The current file's guessed encoding, until a row has reported it. */
    private String unreportedGuess = "";

    public TableFileReader(Opener opener, List<FilePiece> files) {
        this.opener = opener;
        this.files = new ArrayDeque<>(files);
    }

    /** The next batch, or null at the end. */
    @Nullable
    public List<Row> nextBatch() {
        List<Row> batch = new ArrayList<>();
        long size = 0;
        while (!files.isEmpty() && !isFull(batch, size)) {
            Row row = next(files.getFirst());
            if (row != null) {
                batch.add(row);
                size += row.size();
            }
        }
        return batch.isEmpty() ? null : batch;
    }

    static boolean isFull(List<Row> batch, long characters) {
        return characters >= BATCH_CHARACTERS || batch.size() >= BATCH_ROWS;
    }

    private @Nullable Row next(FilePiece piece) {
        SourceFile file = piece.file();
        if (file.skip() != null) {
            files.removeFirst();
            return Row.skipped(new SourceLocation(file.display(), 0), file.skip());
        }
        Row failure = null;
        try {
            if (reader == null) {
                Decoding decoding = piece.whole() || opener.format() == InputFormat.PARQUET
                        ? opener.decoding(file)
                        : Decoding.ofUtf8(opener.settings().encoding());
                unreportedGuess = decoding == null ? "" : decoding.guessedEncoding();
                partitionColumns = file.partitionColumns();
                reader = opener.open(piece, decoding);
            }
            Row row = reader == null ? null : reader.next();
            if (row != null) {
                Row whole = row.decoded(unreportedGuess).with(partitionColumns);
                unreportedGuess = row.skip() == null ? "" : unreportedGuess;
                return whole;
            }
        } catch (IOException | RuntimeException e) {
            // Parsers report a damaged file with checked and unchecked exceptions alike.
            SourceLocation location = new SourceLocation(file.display(), reader == null ? 0 : reader.position());
            String consequence = reader == null ? "" : " (the rest of the file was not read)";
            failure = Row.broken(location, ReadErrors.describeDamage(e) + consequence);
        }
        close();
        files.removeFirst();
        return failure;
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(reader);
        reader = null;
    }
}
