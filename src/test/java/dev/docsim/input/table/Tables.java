package dev.docsim.input.table;

import dev.docsim.Run;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.file.InputOptions;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.Side;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Reads a table without a command around it. */
public final class Tables {
    private Tables() {}

    public static InputSettings options(@Nullable String encoding) {
        Map<String, String> given = encoding == null ? Map.of() : Map.of("encoding", encoding);
        return InputSettings.of(Options.of(Option.declaredIn(InputOptions.class), given));
    }

    /** Every row as its names and cells, or as its place and fault. */
    public static List<Row> rows(Path file, String textColumn) {
        try {
            InputFiles source = InputFiles.find(Run.engine(), file.toString(), options(null), Side.INPUT);
            TableFileReader files = new TableFileReader(
                    new TableFileReader.Opener(
                            Run.engine().storage(),
                            source.format(),
                            options(null),
                            new ColumnSelection(List.of(textColumn), null)),
                    source.files().stream().map(FilePiece::of).toList());
            return Stream.generate(files::nextBatch)
                    .takeWhile(Objects::nonNull)
                    .flatMap(List::stream)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] gzip(byte[] content, int times) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            for (int i = 0; i < times; i++) {
                out.write(content);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
