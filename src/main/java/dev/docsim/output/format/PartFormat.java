package dev.docsim.output.format;

import dev.docsim.engine.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A way to write a table. Each task writes a part, and for a single file the driver then joins them.
 *
 * @param <B> a batch of rows
 */
public interface PartFormat<B> extends Serializable {
    /** That of the parts. */
    String extension();

    /** Returns how many cells were kept from running as spreadsheet formulas. */
    long writePart(Storage storage, Path part, boolean withHeader, Iterator<B> batches) throws IOException;

    /** Joins parts, of which the first has the header. Returns the file that has them all: {@code whole}, or a part. */
    Path join(Storage storage, List<Path> parts, Path whole) throws IOException;
}
