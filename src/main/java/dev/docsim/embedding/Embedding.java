package dev.docsim.embedding;

import java.io.Serializable;

/**
 * A text's embedding, of any length. Only its direction counts.
 *
 * @param values empty if the text has none
 * @param truncated whether the text was longer than the model reads
 */
@SuppressWarnings("ArrayRecordComponent")
public record Embedding(float[] values, boolean truncated) implements Serializable {
    public static final Embedding NONE = new Embedding(new float[0], false);

    /** A vector of zeros has no direction, and so is no embedding. */
    public static Embedding of(float[] values) {
        Embedding given = new Embedding(values, false);
        return given.norm() > 0 ? given : NONE;
    }

    public boolean isEmpty() {
        return values.length == 0;
    }

    public double norm() {
        return Math.sqrt(dot(this));
    }

    /** 0 if either is empty. */
    public double cosine(Embedding other) {
        return isEmpty() || other.isEmpty() ? 0 : dot(other) / (norm() * other.norm());
    }

    private double dot(Embedding other) {
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += (double) values[i] * other.values[i];
        }
        return sum;
    }
}
