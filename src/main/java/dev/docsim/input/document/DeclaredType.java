package dev.docsim.input.document;

/** What a file's format says of a cell's type, beyond what the cell's spelling shows. */
public enum DeclaredType {
    /** The spelling decides, as in CSV. */
    NONE,
    /** A string in a format that has types for times too, as Parquet has. */
    TEXT,
    /** A string in JSON, which has no other way to write a time. */
    TEXT_OR_TIME,
    /** A floating-point number, which may be NaN or infinite. */
    FLOATING,
    /** Bytes, which a value spells in base64 and a cell as UTF-8. */
    BINARY
}
