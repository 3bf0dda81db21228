package dev.docsim.output.format;

import dev.docsim.engine.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.Path;

/** Another format's single file, compressed. */
public record GzipFile<B>(PartFormat<B> plain) implements PartFormat<B> {
    @Override
    public String extension() {
        return plain.extension();
    }

    @Override
    public long writePart(Storage storage, Path part, boolean withHeader, Iterator<B> batches) throws IOException {
        return plain.writePart(storage, part, withHeader, batches);
    }

    @Override
    public Path join(Storage storage, List<Path> parts, Path whole) throws IOException {
        try (InputStream in = storage.open(plain.join(storage, parts, whole.suffix(".plain")));
                OutputStream out =
                        new GZIPOutputStream(storage.fileSystem(whole).create(whole), 1 << 16)) {
            in.transferTo(out);
        }
        return whole;
    }
}
