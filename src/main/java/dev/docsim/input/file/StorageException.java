package dev.docsim.input.file;

import java.io.IOException;

/** A file system failed to deliver an input's bytes. It is unchecked, so that no parser takes it for damage. */
public final class StorageException extends RuntimeException {
    public StorageException(String file, IOException cause) {
        super(
                "Could not read " + file + ": "
                        + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""),
                cause);
    }
}
