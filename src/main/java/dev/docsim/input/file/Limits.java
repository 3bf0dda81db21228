package dev.docsim.input.file;

/** Bounds far above real use, past which input is refused before it can exhaust memory or time. */
public final class Limits {
    /** The size limit: in bytes for a file in a folder, and in characters for a row or a document's text. */
    public static final int MAX_DOCUMENT_SIZE = 100_000_000;

    public static final String TOO_LARGE = "it is larger than 100 MB, the limit for one document; split it";

    private Limits() {}
}
