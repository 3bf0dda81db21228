package dev.docsim.input.table;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one file's rows. */
interface RowReader extends Closeable {
    /** The next row, or null at the end. An exception means that the rest of the file is lost. */
    @Nullable
    Row next() throws IOException;

    /** The line or row that reading has reached, for error messages. */
    long position();
}
