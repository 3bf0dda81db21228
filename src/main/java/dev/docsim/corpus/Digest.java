package dev.docsim.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.input.document.Document;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The first 128 bits of a SHA-256 hash, which stand for the content. */
public record Digest(long high, long low) implements Serializable {
    public static Digest of(byte[] content) {
        try {
            ByteBuffer hash =
                    ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(content));
            return new Digest(hash.getLong(), hash.getLong());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    public static Digest of(String text) {
        return of(text.getBytes(UTF_8));
    }

    /** Makes the digest of a document's bytes that of all that its analysis depends on. */
    Digest forContentOf(Document document) {
        return withVectorOf(document)
                .with(document.form().fingerprint() + (document.embedding() == null ? 1L << 40 : 0));
    }

    /** Another digest for each vector that a document brings, and the same if it brings none. */
    Digest withVectorOf(Document document) {
        float[] vector = document.embedding();
        if (vector == null || vector.length == 0) {
            return this;
        }
        Digest other = of(DocumentCodec.pack(vector));
        return new Digest(high + other.high, low + other.low);
    }

    /** Another digest for each number, and the same for 0. */
    public Digest with(long number) {
        return new Digest(high, low ^ number);
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
    }
}
