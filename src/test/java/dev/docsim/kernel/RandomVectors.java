package dev.docsim.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** Seeded vectors in several regimes: sparse and dense, tied and distinct, signed, tiny, constant and empty. */
public final class RandomVectors {
    private RandomVectors() {}

    static List<WeightVector> mixed(Random random, int rows, int dimensions) {
        int regime = random.nextInt(4);
        int longest = 1 + random.nextInt(random.nextBoolean() ? 4 : 3 * dimensions);
        DoubleSupplier value = () -> switch (regime) {
            case 0 -> random.nextInt(3);
            case 1 -> random.nextDouble();
            case 2 -> random.nextGaussian();
            default -> Math.exp(-90 * random.nextDouble());
        };
        List<WeightVector> vectors = new ArrayList<>();
        while (vectors.size() < rows) {
            vectors.add(
                    switch (random.nextInt(12)) {
                        case 0 ->
                            vectors.isEmpty() ? of(new int[0], value) : vectors.get(random.nextInt(vectors.size()));
                        case 1 ->
                            of(IntStream.range(0, dimensions).toArray(), random.nextBoolean() ? value : () -> 0.1);
                        default -> skewed(random, random.nextInt(longest + 1), dimensions, value);
                    });
        }
        return vectors;
    }

    /** Terms drawn as in text, the lowest being the commonest. */
    public static WeightVector skewed(Random random, int draws, int dimensions, DoubleSupplier value) {
        return of(
                IntStream.generate(() -> (int) Math.pow(dimensions + 1, random.nextDouble()) - 1)
                        .limit(draws)
                        .distinct()
                        .sorted()
                        .toArray(),
                value);
    }

    private static WeightVector of(int[] terms, DoubleSupplier value) {
        float[] values = new float[terms.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) value.getAsDouble();
        }
        return new WeightVector(terms, values);
    }

    static double[] dense(WeightVector vector, int dimensions) {
        double[] dense = new double[dimensions];
        Arrays.fill(dense, Double.NaN);
        for (int i = 0; i < vector.terms().length; i++) {
            dense[vector.terms()[i]] = vector.values()[i];
        }
        return dense;
    }
}
