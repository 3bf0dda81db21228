package dev.docsim.output.format;

import dev.docsim.engine.Storage;
import dev.docsim.result.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;

/** A format of lines, whose parts can be put end to end. */
public record TextFile(String extension, Writers writers) implements PartFormat<Rows> {
    /** Each row is one cell, which is written as it is. */
    public static final TextFile LINES = new TextFile("txt", LineWriter::new);

    /** Makes a part's writer. */
    public interface Writers extends Serializable {
        TextWriter on(OutputStream out);
    }

    @Override
    public long writePart(Storage storage, Path part, boolean withHeader, Iterator<Rows> batches) throws IOException {
        try (TextWriter writer = writers.on(storage.fileSystem(part).create(part))) {
            if (withHeader) {
                writer.header();
            }
            batches.forEachRemaining(rows -> rows.writeTo(writer));
            return writer.escapedFormulaCells();
        }
    }

    @Override
    public Path join(Storage storage, List<Path> parts, Path whole) throws IOException {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        try (OutputStream out = storage.fileSystem(whole).create(whole)) {
            for (Path part : parts) {
                try (InputStream in = storage.open(part)) {
                    IOUtils.copy(in, out, 1 << 20);
                }
            }
        }
        return whole;
    }
}
