package dev.docsim.input.table;

import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.file.InputFormat;
import dev.docsim.input.file.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.parquet.hadoop.metadata.BlockMetaData;

/**
 * What one reader reads of a table's file: all of it, a run of whole lines in UTF-8, or a run of Parquet's row groups.
 *
 * @param from the first byte, or in Parquet the first row; with {@code to}, it means nothing for a whole file
 * @param linesBefore how many lines the file has before it
 */
public record FilePiece(SourceFile file, boolean whole, long from, long to, long linesBefore) implements Serializable {
    private static final long MIN_BYTES = 8 << 20;
    private static final long MAX_BYTES = 64 << 20;

    /** A range of a file's bytes: its line ends, the byte after its last line feed, and the line ends up to there. */
    private record LineEnds(long count, long cut, long beforeCut) implements Serializable {}

    public static FilePiece of(SourceFile file) {
        return new FilePiece(file, true, 0, 0, 0);
    }

    InputStream open(Storage storage) throws IOException {
        return whole ? file.open(storage) : file.open(storage, from, to);
    }

    /** What each task reads, in order. A large file is cut up, so that many tasks read it. */
    static List<List<FilePiece>> spread(Engine engine, InputFiles source, TableFileReader.Opener opener) {
        long total = source.files().stream().mapToLong(SourceFile::size).sum();
        long bytes = Math.max(MIN_BYTES, Math.min(MAX_BYTES, total / (2L * engine.cores())));
        List<List<FilePiece>> tasks = new ArrayList<>();
        for (List<SourceFile> group : source.groups(engine)) {
            tasks.add(new ArrayList<>());
            for (SourceFile file : group) {
                List<FilePiece> pieces = file.size() >= 2 * bytes && opener.canCut(file)
                        ? cut(engine, file, source.format(), file.size() / bytes)
                        : List.of(of(file));
                tasks.get(tasks.size() - 1).add(pieces.get(0));
                pieces.stream().skip(1).forEach(piece -> tasks.add(new ArrayList<>(List.of(piece))));
            }
        }
        return tasks;
    }

    private static List<FilePiece> cut(Engine engine, SourceFile file, InputFormat format, long count) {
        return format == InputFormat.PARQUET
                ? cutAtRowGroups(engine.storage(), file, count)
                : cutAtLines(engine, file, count);
    }

    private static List<FilePiece> cutAtRowGroups(Storage storage, SourceFile file, long count) {
        List<FilePiece> pieces = new ArrayList<>();
        try (ParquetRecords records = new ParquetRecords(storage, file)) {
            long from = 0;
            long to = 0;
            long bytes = 0;
            for (BlockMetaData group : records.rowGroups()) {
                if (bytes >= (pieces.size() + 1) * (file.size() / count) && to > from) {
                    pieces.add(new FilePiece(file, false, from, to, from));
                    from = to;
                }
                to += group.getRowCount();
                bytes += group.getCompressedSize();
            }
            pieces.add(new FilePiece(file, false, from, to, from));
            return pieces;
        } catch (IOException | RuntimeException damaged) {
            // The task that reads it says what is wrong.
            return List.of(of(file));
        }
    }

    /**
     * Counts the lines first, since ids and messages need their numbers. That takes a tenth of the time to parse them.
     */
    private static List<FilePiece> cutAtLines(Engine engine, SourceFile file, long count) {
        Storage storage = engine.storage();
        List<LineEnds> ranges = Rdds.collect(Rdds.distribute(
                        engine.spark(), LongStream.range(0, count - 1).boxed().toList())
                .map(range -> lineEnds(storage, file, file.size() / count * range, file.size() / count * (range + 1))));
        List<FilePiece> pieces = new ArrayList<>();
        long from = 0;
        long linesBefore = 0;
        long counted = 0;
        for (LineEnds range : ranges) {
            if (range.cut() > from) {
                pieces.add(new FilePiece(file, false, from, range.cut(), linesBefore));
                from = range.cut();
                linesBefore = counted + range.beforeCut();
            }
            counted += range.count();
        }
        pieces.add(new FilePiece(file, false, from, file.size(), linesBefore));
        return pieces;
    }

    /** A CR ends a line, and so does an LF unless it follows one. */
    private static LineEnds lineEnds(Storage storage, SourceFile file, long from, long to) throws IOException {
        long count = 0;
        long cut = 0;
        long beforeCut = 0;
        try (InputStream in = file.open(storage, Math.max(0, from - 1), to)) {
            int previous = from == 0 ? 0 : in.read();
            byte[] buffer = new byte[1 << 16];
            long position = from;
            for (int size = in.read(buffer); size > 0; position += size, size = in.read(buffer)) {
                for (int at = 0; at < size; at++) {
                    if (buffer[at] == '\r') {
                        count++;
                    } else if (buffer[at] == '\n') {
                        count += (at == 0 ? previous : buffer[at - 1]) == '\r' ? 0 : 1;
                        cut = position + at + 1;
                        beforeCut = count;
                    }
                }
                previous = buffer[size - 1];
            }
        }
        return new LineEnds(count, cut, beforeCut);
    }
}
