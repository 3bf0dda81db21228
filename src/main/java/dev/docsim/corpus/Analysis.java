package dev.docsim.corpus;

import dev.docsim.embedding.Embedding;
import dev.docsim.input.document.DecodingReport;
import dev.docsim.input.file.ReadStatus;

/**
 * The result of analyzing a document's content. Documents with the same content share one.
 *
 * @param content identifies the bytes, and how they were read
 * @param text identifies the text, whatever file or encoding it came in
 * @param characters the text's length
 * @param reason why it has no terms, or empty
 * @param snippet the text's start, for the report; may be empty
 */
public record Analysis(
        Digest content,
        Digest text,
        int characters,
        ReadStatus status,
        String reason,
        String snippet,
        DecodingReport decoding,
        TermCounts termCounts,
        Embedding embedding,
        CopyEvidence copyEvidence) {
    /** The two reasons are stored in a run's state, and compared when it is searched. */
    static final String NO_TEXT = "it has no text";

    static final String NO_TERMS = "its text has no terms";

    boolean isSameText(Analysis other) {
        return status.isDocument() && other.status.isDocument() && text.equals(other.text);
    }
}
