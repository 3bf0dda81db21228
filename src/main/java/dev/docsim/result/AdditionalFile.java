package dev.docsim.result;

import java.io.IOException;

/** A file that a command writes in addition to its result, such as that of {@code --kept}. */
public interface AdditionalFile {
    /** A complete file under a temporary name. Closing it without a commit deletes it. */
    interface Staged extends AutoCloseable {
        /** Moves the file to its final path. */
        void commit() throws IOException;

        @Override
        void close();
    }

    /** Writes the file, and leaves its final path unchanged. */
    Staged stage() throws IOException;
}
