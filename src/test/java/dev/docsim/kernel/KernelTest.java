package dev.docsim.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.DenseOracle;
import dev.docsim.measure.Measures;
import dev.docsim.measure.Scores;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** The exact scorer is held to the dense oracle, and every fast path to the exact scorer's brute force. */
class KernelTest {
    private static final List<InnerLoops> LANES = List.of(new ScalarLoops(), new VectorLoops());

    private record Hit(int other, int score) {}

    @Property(seed = "2", tries = 150)
    void exactScoresAreTheDenseDefinitions(@ForAll long seed) {
        Random random = new Random(seed);
        int dimensions = 1 + random.nextInt(30);
        List<WeightVector> vectors = RandomVectors.mixed(random, 12, dimensions);
        Block block = new Block(vectors, new VectorSpace(dimensions, Measures.ALL));
        ScoredPairs all = PairScan.between(block, block, Scores.UNDEFINED, new ScalarLoops())
                .next(12);
        ExactScorer scorer = new ExactScorer(block, block);
        for (int at = 0; at < 144; at++) {
            for (int measure = 0; measure < Measures.ALL.size(); measure++) {
                double expected = DenseOracle.score(
                        Measures.ALL.get(measure).label(),
                        RandomVectors.dense(vectors.get(at / 12), dimensions),
                        RandomVectors.dense(vectors.get(at % 12), dimensions));
                int score = scorer.score(at / 12, at % 12, measure);
                assertThat(all.scores()[measure][at]).isEqualTo(score);
                if (Double.isNaN(expected)) {
                    assertThat(score).isEqualTo(Scores.UNDEFINED);
                } else {
                    assertThat(score / 1e6).isCloseTo(expected, Offset.offset(0.500001e-6));
                }
            }
        }
    }

    @Property(seed = "3", tries = 250)
    void screeningLosesNothing(@ForAll long seed) {
        Random random = new Random(seed);
        check(random, 1 + random.nextInt(150), 1 + random.nextInt(random.nextBoolean() ? 8 : 300));
    }

    @Property(seed = "4", tries = 4)
    void screeningLosesNothingAcrossTiles(@ForAll long seed) {
        check(new Random(seed), TermLayout.TILE_WITH_HEAD + 70, 40);
    }

    @Test
    void screeningLosesNothingAcrossTilesWithoutAHead() {
        Random random = new Random(5);
        List<WeightVector> vectors = Stream.generate(() -> WeightVector.ofSet(
                        random.ints(0, 2000).distinct().limit(3).sorted().toArray(), 3 + random.nextInt(9)))
                .limit(TermLayout.TILE_WITHOUT_HEAD + 70)
                .toList();
        check(random, vectors, vectors.size() - 50, 2000);
    }

    /** As an embedding beside terms: some dimensions are in every vector. */
    @Property(seed = "6", tries = 60)
    void screeningLosesNothingWithUniversalTerms(@ForAll long seed) {
        Random random = new Random(seed);
        int universal = 16 + random.nextInt(40);
        int rows = 1 + random.nextInt(150);
        List<WeightVector> vectors = Stream.generate(() -> {
                    int[] terms = IntStream.range(0, 100)
                            .filter(term -> random.nextDouble() < (term < universal ? 0.95 : 0.1))
                            .toArray();
                    float[] values = new float[terms.length];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = (float) random.nextGaussian();
                    }
                    return new WeightVector(terms, values);
                })
                .limit(rows + 1 + random.nextInt(90))
                .toList();
        check(random, vectors, rows, 100);
    }

    @Test
    void ofManyPerfectPartnersTheEarliestWin() {
        // Multiples of one vector, and from the second tile on, of another too.
        List<WeightVector> vectors = IntStream.range(0, 3 * TermLayout.TILE_WITHOUT_HEAD)
                .mapToObj(row -> new WeightVector(
                        new int[] {row >= TermLayout.TILE_WITHOUT_HEAD && row % 1500 == 0 ? 1 : 0},
                        new float[] {row + 1}))
                .toList();
        List<List<Hit>> lists = lists(new TopKJoin(5, 1, InnerLoops.fastest())
                .within(new Block(vectors, new VectorSpace(2, List.of(Measures.COSINE)))));
        for (int row = 0; row < vectors.size(); row++) {
            assertThat(lists.get(row).stream().map(Hit::other).toList())
                    .isEqualTo(
                            vectors.get(row).terms()[0] == 0
                                    ? List.of(0, 1, 2, 3, 4)
                                    : List.of(9000, 10_500, 12_000, 13_500, 15_000));
        }
    }

    @Test
    void theVectorKernelIsChosenWhereItsModuleIsPresent() {
        assertThat(InnerLoops.fastest().name()).isEqualTo("vector");
    }

    private static void check(Random random, int rows, int dimensions) {
        check(random, RandomVectors.mixed(random, rows + 1 + random.nextInt(90), dimensions), rows, dimensions);
    }

    /** Joins the first so many vectors with themselves and with the rest. */
    private static void check(Random random, List<WeightVector> vectors, int rows, int dimensions) {
        VectorSpace space = new VectorSpace(dimensions, List.of(Measures.ALL.get(random.nextInt(Measures.ALL.size()))));
        Block a = new Block(vectors.subList(0, rows), space);
        Block b = new Block(vectors.subList(rows, vectors.size()), space);
        int k = 1 + random.nextInt(random.nextBoolean() ? 12 : 60);
        int least = random.nextBoolean() ? 1 : 100_000 * (1 + random.nextInt(10));
        List<List<Hit>> inA = bruteForce(a, a, least);
        List<List<Hit>> inB = bruteForce(a, b, least);
        List<List<Hit>> bestInA = best(inA, k);
        assertThat(lists(TopKScan.best(a, b, k, least))).isEqualTo(best(inB, k));
        assertThat(lists(new FullScan(a, a, true, least).next(rows))).isEqualTo(later(inA));
        for (InnerLoops loops : LANES) {
            TopKJoin join = new TopKJoin(k, least, loops);
            ScoredPairs withinA = join.within(a);
            ScoredPairs withinB = join.within(b);
            assertThat(lists(withinA)).isEqualTo(bestInA);
            assertThat(lists(join.screened(join.layout(a, b)))).isEqualTo(best(inB, k));

            TopKJoin.BothDirections both = join.between(b, withinB, a, withinA);
            assertThat(best(concat(lists(both.ofSecond()), bestInA), k)).isEqualTo(best(concat(inB, bestInA), k));
            assertThat(best(concat(lists(both.ofFirst()), lists(withinB)), k))
                    .isEqualTo(best(concat(bruteForce(b, a, least), lists(withinB)), k));

            assertThat(lists(PairScan.between(a, b, least, loops).next(rows))).isEqualTo(inB);
            assertThat(lists(PairScan.within(a, least, loops).next(rows))).isEqualTo(later(inA));
        }
    }

    private static List<List<Hit>> bruteForce(Block own, Block others, int least) {
        ExactScorer scorer = new ExactScorer(own, others);
        return IntStream.range(0, own.rows())
                .mapToObj(row -> IntStream.range(0, others.rows())
                        .mapToObj(other -> new Hit(other, scorer.score(row, other, 0)))
                        .filter(hit -> hit.score() >= least)
                        .toList())
                .toList();
    }

    /** A stable sort, so ties keep their order. */
    private static List<List<Hit>> best(List<List<Hit>> lists, int k) {
        return lists.stream()
                .map(list -> list.stream()
                        .sorted(Comparator.comparingInt(hit -> -hit.score()))
                        .limit(k)
                        .toList())
                .toList();
    }

    private static List<List<Hit>> concat(List<List<Hit>> first, List<List<Hit>> second) {
        return IntStream.range(0, first.size())
                .mapToObj(row -> Stream.concat(first.get(row).stream(), second.get(row).stream())
                        .toList())
                .toList();
    }

    private static List<List<Hit>> later(List<List<Hit>> lists) {
        return IntStream.range(0, lists.size())
                .mapToObj(row ->
                        lists.get(row).stream().filter(hit -> hit.other() > row).toList())
                .toList();
    }

    private static List<List<Hit>> lists(ScoredPairs hits) {
        return IntStream.range(0, hits.rows())
                .mapToObj(row -> IntStream.range(hits.from(row), hits.to(row))
                        .mapToObj(at -> new Hit(hits.others()[at], hits.scores()[0][at]))
                        .toList())
                .toList();
    }
}
