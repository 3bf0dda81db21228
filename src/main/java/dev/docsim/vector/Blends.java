package dev.docsim.vector;

import dev.docsim.embedding.Embedding;
import dev.docsim.kernel.WeightVector;
import java.util.Arrays;

/** Puts a dense segment before a vector, scaled so that the cosine of two such vectors is a weighted sum of cosines. */
public final class Blends {
    private Blends() {}

    /** The {@code direction} is a unit vector of this {@code size}, or empty to give its weight to the terms. */
    static WeightVector withTopics(float[] direction, int size, double weight, WeightVector terms) {
        double norm = LsaBasis.norm(terms.values());
        double scale = norm == 0 ? 0 : Math.sqrt(direction.length == 0 ? 1 : 1 - weight) / norm;
        return concatenate(direction, Math.sqrt(weight), size, terms, scale, 0);
    }

    /**
     * The other values stay as they are, and the embedding is scaled to suit them, since the incremental join bounds
     * their drift. A part that is missing gets a stand-in that no other vector shares, so that it scores 0.
     */
    public static WeightVector withEmbedding(Embedding embedding, int size, double weight, WeightVector others) {
        double norm = weight == 1 ? 0 : LsaBasis.norm(others.values());
        WeightVector none = new WeightVector(new int[0], new float[0]);
        if (embedding.isEmpty()) {
            double standIn = norm == 0 ? 0 : norm * Math.sqrt(weight / (1 - weight));
            return concatenate(embedding.values(), 0, size, weight == 1 ? none : others, 1, standIn);
        }
        if (norm == 0) {
            return concatenate(embedding.values(), 1, size, none, 0, embedding.norm() * Math.sqrt(1 / weight - 1));
        }
        double scale = norm * Math.sqrt(weight / (1 - weight)) / embedding.norm();
        return concatenate(embedding.values(), scale, size, others, 1, 0);
    }

    private static WeightVector concatenate(
            float[] dense, double denseScale, int size, WeightVector others, double scale, double unshared) {
        int[] coordinates = new int[dense.length + others.terms().length];
        Arrays.setAll(coordinates, i -> i < dense.length ? i : size + others.terms()[i - dense.length]);
        float[] values = new float[dense.length + others.values().length + (unshared == 0 ? 0 : 1)];
        for (int i = 0; i < dense.length; i++) {
            values[i] = (float) (denseScale * dense[i]);
        }
        for (int i = 0; i < others.values().length; i++) {
            values[dense.length + i] = (float) (scale * others.values()[i]);
        }
        if (unshared != 0) {
            values[values.length - 1] = (float) unshared;
        }
        return new WeightVector(coordinates, values);
    }
}
