package dev.docsim.input.file;

import java.util.Locale;

/** The outcome of reading a file or a row. */
public enum ReadStatus {
    OK,
    EMPTY,
    IGNORED,
    UNREADABLE;

    /** Whether the file or row counts as a document of the corpus, with or without terms. */
    public boolean isDocument() {
        return this == OK || this == EMPTY;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
