package dev.docsim.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.UserError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.spark.ml.feature.CountVectorizer;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimilarityJoinTest {
    /** Signed values with ties; dense and sparse vectors, copies, a constant one and an empty one. */
    private static List<Vector> randomVectors(long seed, int dimensions, double filled) {
        Random random = new Random(seed);
        List<Vector> vectors = new ArrayList<>(List.of(
                Vectors.zeros(dimensions),
                Vectors.dense(DoubleStream.generate(() -> -2).limit(dimensions).toArray())));
        while (vectors.size() < 70) {
            Vector fresh = Vectors.dense(DoubleStream.generate(() -> random.nextDouble() > filled
                            ? 0
                            : random.nextInt(3) == 0 ? 1 : (float) random.nextGaussian())
                    .limit(dimensions)
                    .toArray());
            vectors.add(
                    random.nextInt(8) == 0
                            ? vectors.get(random.nextInt(vectors.size()))
                            : random.nextBoolean() ? fresh : fresh.toSparse());
        }
        return vectors;
    }

    private static String cell(String measure, Vector a, Vector b) {
        UnaryOperator<double[]> absent = values -> Arrays.stream(values)
                .map(value -> value == 0 ? Double.NaN : value)
                .toArray();
        double score = DenseOracle.score(measure, absent.apply(a.toArray()), absent.apply(b.toArray()));
        return Double.isNaN(score) ? "" : DenseOracle.round(score).toPlainString();
    }

    private static List<List<String>> neighbors(String measure, List<Vector> queries, List<Vector> corpus) {
        List<List<String>> rows = new ArrayList<>();
        for (int id = 0; id < queries.size(); id++) {
            Vector query = queries.get(id);
            int itself = id < corpus.size() && corpus.get(id).equals(query) ? id : -1;
            List<String> cells =
                    corpus.stream().map(other -> cell(measure, query, other)).toList();
            ToDoubleFunction<Integer> score =
                    other -> cells.get(other).isEmpty() ? 0 : Double.parseDouble(cells.get(other));
            List<Integer> best = IntStream.range(0, corpus.size())
                    .boxed()
                    .filter(other -> other != itself && score.applyAsDouble(other) > 0)
                    .sorted(Comparator.comparingDouble(score).reversed())
                    .limit(3)
                    .toList();
            for (int other : best) {
                rows.add(List.of("" + id, "" + other, "" + (best.indexOf(other) + 1), cells.get(other)));
            }
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(strings = {"cosine", "pearson", "spearman", "jaccard"})
    void signedVectorsGetTheirExactNeighbors(String measure) {
        SimilarityJoin join = new SimilarityJoin().setMeasures(measure).setTopK(3);
        for (List<Vector> vectors : List.of(randomVectors(1, 24, 1), randomVectors(2, 300, 0.03))) {
            assertThat(Frames.printed(join.neighbors(Frames.vectors(vectors))))
                    .isNotEmpty()
                    .isEqualTo(neighbors(measure, vectors, vectors));
        }
    }

    @Test
    void theTwoSidesAreDifferentRowsUnlessTheyAreOneDataset() {
        List<Vector> vectors = List.of(Vectors.dense(1, 0), Vectors.dense(1, 1));
        Dataset<Row> frame = Frames.vectors(vectors);
        SimilarityJoin join = new SimilarityJoin().setTopK(1);

        assertThat(Frames.printed(join.neighbors(frame, Frames.vectors(vectors))))
                .extracting(row -> row.get(1))
                .containsExactly("0", "1");
        assertThat(Frames.printed(join.neighbors(frame, frame)))
                .extracting(row -> row.get(1))
                .containsExactly("1", "0");
    }

    @Test
    void underSharedIdsAQueryIsItsOwnNeighborOnlyWithAnotherVector() {
        List<Vector> corpus = randomVectors(3, 12, 0.7);
        List<Vector> queries = new ArrayList<>(corpus.subList(0, 20));
        queries.set(
                7,
                Vectors.dense(Arrays.stream(corpus.get(7).toArray())
                        .map(value -> 2 * value)
                        .toArray()));
        assertThat(Frames.printed(new SimilarityJoin()
                        .setSharedIds(true)
                        .setTopK(3)
                        .neighbors(Frames.vectors(queries), Frames.vectors(corpus))))
                .isEqualTo(neighbors("cosine", queries, corpus))
                .anyMatch(row -> row.get(0).equals("7") && row.get(1).equals("7"));
    }

    @Test
    void theMatrixHasEveryPairOnce() {
        List<Vector> vectors = randomVectors(4, 10, 0.8);
        List<List<String>> expected = new ArrayList<>();
        for (int a = 0; a < vectors.size(); a++) {
            for (int b = a + 1; b < vectors.size(); b++) {
                expected.add(List.of(
                        "" + a,
                        "" + b,
                        cell("pearson", vectors.get(a), vectors.get(b)),
                        cell("jaccard", vectors.get(a), vectors.get(b))));
            }
        }
        SimilarityJoin join = new SimilarityJoin().setMeasures("pearson,jaccard");
        Dataset<Row> all = join.matrix(Frames.vectors(vectors));
        assertThat(all.columns()).containsExactly("id_a", "id_b", "pearson", "jaccard");
        assertThat(all.schema().apply("id_b").dataType()).isEqualTo(DataTypes.IntegerType);
        assertThat(Frames.printed(all)).isEqualTo(expected);
        for (double least : new double[] {-0.2, 0.4}) {
            assertThat(Frames.printed(join.setMinScore(least).matrix(Frames.vectors(vectors))))
                    .isEqualTo(expected.stream()
                            .filter(row -> !row.get(2).isEmpty() && Double.parseDouble(row.get(2)) >= least)
                            .toList());
        }
    }

    @Test
    void countVectorizerFeedsTheJoin() {
        Map<String, String> texts = Fixtures.randomTexts(6, 40);
        Dataset<Row> terms =
                new TermExtractor().setTerms("words").setStopWords().transform(Frames.texts(texts));
        Dataset<Row> counts = new CountVectorizer()
                .setInputCol("terms")
                .setOutputCol("features")
                .fit(terms)
                .transform(terms);
        // Neither measure can tell counts from tf's weights.
        List<String> measures = List.of("spearman", "jaccard");
        assertThat(Frames.printed(new SimilarityJoin()
                        .setMeasures("spearman,jaccard")
                        .setTopK(3)
                        .neighbors(counts)))
                .isNotEmpty()
                .isEqualTo(new DenseOracle(texts, "tf").neighbors(texts.keySet(), texts.keySet(), measures, 3));
    }

    @Test
    void aHugeHashedSpaceCostsNothing() {
        int size = Integer.MAX_VALUE;
        List<Vector> vectors = List.of(
                Vectors.sparse(size, new int[] {5, size - 1}, new double[] {3, 4}),
                Vectors.sparse(size, new int[] {size - 1}, new double[] {1}));
        assertThat(Frames.printed(new SimilarityJoin().matrix(Frames.vectors(vectors))))
                .containsExactly(List.of("0", "1", "0.800000"));
    }

    /** There are enough rows for several sorted partitions. Rows 2n and 2n + 1 have the same vector. */
    @Test
    void rowsAreInTheOrderOfTheirNumbers() {
        List<Vector> vectors = IntStream.range(0, 20_000)
                .mapToObj(row -> Vectors.sparse(10_000, new int[] {row / 2}, new double[] {1}))
                .toList();
        Dataset<Row> rows = Frames.vectors(vectors)
                .withColumn("id", functions.col("id").minus(10_000))
                .repartition(5);
        assertThat(Frames.printed(new SimilarityJoin().neighbors(rows)))
                .isEqualTo(IntStream.range(-10_000, 10_000)
                        .mapToObj(id -> List.of("" + id, "" + (id ^ 1), "1", "1.000000"))
                        .toList());
    }

    @Test
    void nothingJoinsToNothing() {
        assertThat(new SimilarityJoin().neighbors(Frames.vectors(List.of())).count())
                .isZero();
        assertThat(new SimilarityJoin()
                        .neighbors(Frames.vectors(List.of(Vectors.dense(1))), Frames.vectors(List.of()))
                        .count())
                .isZero();
    }

    @Test
    void badRowsAreNamed() {
        Dataset<Row> one = Frames.vectors(List.of(Vectors.dense(1, 2)));
        Map.of(
                        "'0' occurs twice", one.union(one),
                        "has no id", one.withColumn("id", functions.lit(null).cast("int")),
                        "'0' has no vector", Frames.vectors(Collections.singletonList(null)),
                        "'0' has a value that is NaN", Frames.vectors(List.of(Vectors.dense(1, Double.NaN))),
                        "beyond float32", Frames.vectors(List.of(Vectors.dense(1, 1e300))),
                        "'0' has 1 and '1' has 2", Frames.vectors(List.of(Vectors.dense(1), Vectors.dense(1, 2))),
                        "of type double", one.withColumn("id", functions.lit(0.5)),
                        "no column 'features'", one.drop("features"))
                .forEach((message, rows) -> assertThatThrownBy(() -> new SimilarityJoin().neighbors(rows))
                        .isInstanceOf(UserError.class)
                        .hasMessageContaining(message));
    }
}
