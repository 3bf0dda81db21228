package dev.docsim.vector;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.kernel.WeightVector;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * The leading right singular vectors of the matrix X of unit document vectors, by seeded subspace iteration: multiply a
 * basis by XᵀX across the cluster, make it orthonormal on the driver, and repeat. MLlib's SVD takes no seed, and needs
 * a pass over the data for each vector.
 */
public final class TruncatedSvd {
    private static final int PASSES = 6;

    /** Further vectors, which make the wanted ones converge sooner. */
    private static final int OVERSAMPLING = 14;

    /**
     * Eigenvalues below this share of the largest are float32 rounding: the corpus has fewer dimensions than wanted.
     */
    private static final double NEGLIGIBLE = 1e-9;

    /** The product is computed for so many values at a time, which bounds a task's memory and what it sends. */
    private static final int MAX_SLICE_VALUES = 4 << 20;

    private TruncatedSvd() {}

    /** A partition's documents, and each one's coordinates in the current basis. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Projected(WeightedPart part, float[][] coordinates) {}

    public static LsaBasis fit(WeightedCorpus corpus, int dimensions, long seed) {
        int terms = corpus.vocabulary().shared().get().size();
        int width = dimensions + OVERSAMPLING;
        if (24.0 * terms * width > Math.min(3e9, Runtime.getRuntime().maxMemory() / 2.0)) {
            throw new UserError("LSA over " + Plural.of(terms, "term") + " in " + dimensions
                    + " dimensions does not fit in memory. Raise --min-df, or lower --lsa.");
        }
        LsaBasis topics = randomBasis(terms, width, seed);
        for (int pass = 1; pass <= PASSES && topics.dimensions() > 0; pass++) {
            topics = orthonormal(multiply(corpus, topics), topics.dimensions(), pass < PASSES ? width : dimensions);
        }
        return topics;
    }

    private static LsaBasis randomBasis(int terms, int width, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[][] start = new float[terms][width];
        for (float[] row : start) {
            for (int i = 0; i < width; i++) {
                // As after each pass, no column is longer than 1, so the summands stay in the range of FixedPoint.
                row[i] = (2 * random.nextFloat() - 1) / (float) Math.sqrt(terms);
            }
        }
        return new LsaBasis(width, start);
    }

    /**
     * XᵀX times the basis. The sums are exact, so that the result does not depend on the partitions. One task for each
     * core adds up all its partitions before anything is shuffled, so the shuffle does not grow with the corpus.
     */
    private static float[][] multiply(WeightedCorpus corpus, LsaBasis topics) {
        JavaSparkContext spark =
                JavaSparkContext.fromSparkContext(corpus.parts().context());
        BroadcastValue<LsaBasis> shared = new BroadcastValue<>(spark, topics);
        CachedRdd<float[][]> coordinates = new CachedRdd<>(corpus.parts()
                .map(part -> part.source()
                        .distinctPositions()
                        .mapToObj(at -> shared.get().coordinates(part.vector(at)))
                        .toArray(float[][]::new)));
        FixedPoint fixedPoint = FixedPoint.forSumOf(corpus.counts().documents());
        int tasks = Math.min(spark.defaultParallelism(), corpus.parts().getNumPartitions());
        JavaRDD<Projected> byTask =
                Rdds.zip(corpus.parts(), coordinates.rdd(), Projected::new).coalesce(tasks);
        int width = topics.dimensions();
        float[][] product = new float[topics.basis().length][];
        for (int first = 0; first < product.length; first += MAX_SLICE_VALUES / width) {
            int from = first;
            int size = Math.min(product.length - from, MAX_SLICE_VALUES / width);
            JavaRDD<double[][]> sums = byTask.mapPartitions(parts -> {
                double[][] own = new double[size][];
                parts.forEachRemaining(part -> addProducts(part, from, own, fixedPoint));
                return Iterators.only(own);
            });
            float[][] slice =
                    Rdds.collect(Shuffles.exchange(sums, tasks, own -> slices(own, tasks), all -> add(all, width)))
                            .stream()
                            .flatMap(Arrays::stream)
                            .toArray(float[][]::new);
            System.arraycopy(slice, 0, product, from, size);
        }
        coordinates.release();
        shared.destroy();
        return product;
    }

    private static List<double[][]> slices(double[][] rows, long count) {
        return LongStream.range(0, count)
                .mapToObj(i -> Arrays.copyOfRange(
                        rows, (int) (rows.length * i / count), (int) (rows.length * (i + 1) / count)))
                .toList();
    }

    /**
     * Adds a partition's part of the product, for the terms from {@code from} on. A row stays null while it is zero.
     */
    private static void addProducts(Projected projected, int from, double[][] sums, FixedPoint fixedPoint) {
        WeightedPart part = projected.part();
        int[] positions = part.source().distinctPositions().toArray();
        for (int document = 0; document < positions.length; document++) {
            WeightVector vector = part.vector(positions[document]);
            float[] floats = projected.coordinates()[document];
            double[] coordinates = new double[floats.length];
            Arrays.setAll(coordinates, i -> floats[i]);
            double norm = LsaBasis.norm(vector.values());
            for (int i = 0; norm > 0 && i < vector.terms().length; i++) {
                int row = vector.terms()[i] - from;
                if (row >= 0 && row < sums.length) {
                    sums[row] = sums[row] == null ? new double[coordinates.length] : sums[row];
                    addRounded(sums[row], coordinates, vector.values()[i] / norm, fixedPoint);
                }
            }
        }
    }

    private static void addRounded(double[] sums, double[] values, double factor, FixedPoint fixedPoint) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += fixedPoint.round(factor * values[i]);
        }
    }

    private static float[][] add(Iterator<double[][]> slices, int width) {
        double[][] sums = {};
        while (slices.hasNext()) {
            double[][] rows = slices.next();
            sums = sums.length == 0 ? new double[rows.length][width] : sums;
            for (int term = 0; term < rows.length; term++) {
                if (rows[term] != null) {
                    addScaled(sums[term], rows[term], 1);
                }
            }
        }
        float[][] floats = new float[sums.length][width];
        for (int term = 0; term < sums.length; term++) {
            for (int i = 0; i < width; i++) {
                floats[term][i] = (float) sums[term][i];
            }
        }
        return floats;
    }

    /** The leading left singular vectors of a tall matrix, from its small Gram matrix. */
    private static LsaBasis orthonormal(float[][] tall, int width, int wanted) {
        SingularValueDecomposition gram =
                new SingularValueDecomposition(new Array2DRowRealMatrix(gram(tall, width), false));
        double[] eigenvalues = gram.getSingularValues();
        int rank = (int) Arrays.stream(eigenvalues)
                .filter(value -> value > NEGLIGIBLE * eigenvalues[0])
                .limit(wanted)
                .count();
        float[][] rotation = new float[width][rank];
        for (int i = 0; i < width; i++) {
            for (int j = 0; j < rank; j++) {
                rotation[i][j] = (float) (gram.getU().getEntry(i, j) / Math.sqrt(eigenvalues[j]));
            }
        }
        // In place, since the driver may have no room for another copy.
        IntStream.range(0, tall.length).parallel().forEach(term -> {
            float[] rotated = new float[rank];
            for (int i = 0; i < width; i++) {
                LsaBasis.addScaled(rotated, rotation[i], tall[term][i]);
            }
            tall[term] = rotated;
        });
        return new LsaBasis(rank, tall);
    }

    private static double[][] gram(float[][] tall, int width) {
        double[][] gram = new double[width][width];
        double[] doubles = new double[width];
        for (float[] row : tall) {
            Arrays.setAll(doubles, i -> row[i]);
            for (int i = 0; i < width; i++) {
                addScaled(gram[i], doubles, doubles[i]);
            }
        }
        return gram;
    }

    private static void addScaled(double[] sums, double[] values, double factor) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += factor * values[i];
        }
    }
}
