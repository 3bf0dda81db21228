package dev.docsim.vector;

import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import dev.docsim.kernel.WeightVector;
import java.io.IOException;
import java.io.Serializable;
import java.util.stream.Stream;

/**
 * A basis for the corpus's leading singular directions, over the terms that documents share.
 *
 * @param basis for each term in the IDF table, its coordinate in each dimension
 */
@SuppressWarnings("ArrayRecordComponent")
public record LsaBasis(int dimensions, float[][] basis) implements Serializable {
    /** A projection this much shorter than its vector is rounding error, with no direction of its own. */
    private static final double NEGLIGIBLE = 1e-4;

    public static LsaBasis read(ArrayReader in) {
        int[] shape = in.ints();
        return new LsaBasis(
                shape[1], Stream.generate(in::floats).limit(shape[0]).toArray(float[][]::new));
    }

    public void write(ArrayWriter out) throws IOException {
        out.write(new int[] {basis.length, dimensions});
        for (float[] row : basis) {
            out.write(row);
        }
    }

    /** The vector, scaled to length 1, in this basis. A stored run's table goes on with rarer terms, which it lacks. */
    float[] coordinates(WeightVector vector) {
        float[] sums = new float[dimensions];
        double norm = norm(vector.values());
        for (int i = 0; norm > 0 && i < vector.terms().length && vector.terms()[i] < basis.length; i++) {
            addScaled(sums, basis[vector.terms()[i]], (float) (vector.values()[i] / norm));
        }
        return sums;
    }

    /** The vector's coordinates in this basis, scaled to length 1; empty if they are negligible. */
    public float[] direction(WeightVector vector) {
        float[] coordinates = coordinates(vector);
        double norm = norm(coordinates);
        float[] direction = new float[norm < NEGLIGIBLE ? 0 : dimensions];
        for (int i = 0; i < direction.length; i++) {
            direction[i] = (float) (coordinates[i] / norm);
        }
        return direction;
    }

    /** The vector with its direction in this basis before it, which has this share of the score. */
    WeightVector blend(WeightVector vector, double weight) {
        return Blends.withTopics(direction(vector), dimensions, weight, vector);
    }

    public static void addScaled(float[] sums, float[] values, float factor) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += factor * values[i];
        }
    }

    public static double norm(float[] values) {
        double squares = 0;
        for (float value : values) {
            squares += (double) value * value;
        }
        return Math.sqrt(squares);
    }
}
