package dev.docsim.corpus;

import dev.docsim.input.document.Document;
import java.nio.ByteBuffer;

/** Stands for a text that an {@link AnalysisCache} has in this partition, so that the text need not be shuffled. */
record CacheReference(Digest content, int partition) {
    /** The cache no longer gives an analysis that a reference points to. */
    static final class DanglingException extends RuntimeException {
        DanglingException(int partition) {
            super("Partition " + partition + " of the last run's terms cannot be read");
        }
    }

    /** The document's form must be {@link Document.Form#CACHED}. */
    static CacheReference in(Document document) {
        ByteBuffer bytes = ByteBuffer.wrap(document.content());
        return new CacheReference(new Digest(bytes.getLong(), bytes.getLong()), bytes.getInt());
    }

    byte[] toBytes() {
        return ByteBuffer.allocate(2 * Long.BYTES + Integer.BYTES)
                .putLong(content.high())
                .putLong(content.low())
                .putInt(partition)
                .array();
    }
}
