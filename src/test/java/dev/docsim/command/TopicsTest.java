package dev.docsim.command;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Fixtures.SAMPLE;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** LSA, cluster and classify. */
class TopicsTest {
    @Test
    void theBlendFollowsADenseSvd() {
        Random random = new Random(1);
        Map<String, String> texts = new TreeMap<>();
        for (int i = 10; i < 70; i++) {
            int topic = i % 3;
            texts.put(
                    "d" + i,
                    random.ints(12, 0, 9)
                            .mapToObj(word -> "w" + (7 * topic + word))
                            .collect(Collectors.joining(" ")));
        }
        DenseOracle oracle = new DenseOracle(texts, "log-tfidf");
        RealMatrix unit = new Array2DRowRealMatrix(oracle.ids().stream()
                .map(id -> IntStream.range(0, 23)
                        .mapToDouble(word -> oracle.weight(id, "w" + word))
                        .map(weight -> Double.isNaN(weight) ? 0 : weight)
                        .toArray())
                .toArray(double[][]::new));
        IntStream.range(0, 60)
                .forEach(row -> unit.setRowVector(row, unit.getRowVector(row).unitVector()));
        RealMatrix topics =
                unit.multiply(new SingularValueDecomposition(unit).getV().getSubMatrix(0, 22, 0, 2));

        assertThat(docsim(
                                "matrix",
                                Fixtures.corpus(texts),
                                PLAIN,
                                Fixtures.SMALL_PARTITIONS,
                                "--lsa",
                                3,
                                "--lsa-weight",
                                0.4)
                        .rows())
                .hasSize(1770)
                .allSatisfy(row -> {
                    int a = oracle.ids().indexOf(row.get(0));
                    int b = oracle.ids().indexOf(row.get(1));
                    double expected = 0.6 * unit.getRowVector(a).cosine(unit.getRowVector(b))
                            + 0.4 * topics.getRowVector(a).cosine(topics.getRowVector(b));
                    assertThat(Double.parseDouble(row.get(2))).isCloseTo(expected, within(1e-5));
                });
    }

    @Test
    void topKStaysExactUnderTheBlendAndRepeats() {
        Path corpus = Fixtures.corpus(Fixtures.randomTexts(4, 80));
        Map<String, Double> best = new HashMap<>();
        for (List<String> row : docsim("matrix", corpus, PLAIN, "--lsa", 4).rows()) {
            if (!row.get(2).isEmpty() && Double.parseDouble(row.get(2)) > 0) {
                row.subList(0, 2).forEach(id -> best.merge(id, Double.parseDouble(row.get(2)), Math::max));
            }
        }
        assertThat(docsim(
                                "neighbors",
                                corpus,
                                PLAIN,
                                Fixtures.SMALL_PARTITIONS,
                                "--lsa",
                                4,
                                "--top-k",
                                1,
                                "--block-size",
                                30)
                        .rows()
                        .stream()
                        .collect(Collectors.toMap(row -> row.get(0), row -> Double.parseDouble(row.get(3)))))
                .isEqualTo(best);
    }

    @Test
    void lsaCopesWithFewDocumentsAndRefusesOtherMeasures() {
        assertThat(docsim("matrix", Fixtures.corpus(Map.of("a", "fox", "b", "fox", "c", "hen")), "--preset", "topics")
                        .column("cosine"))
                .containsExactly("1.000000", "0.000000", "0.000000");
        assertThat(docsim("matrix", Fixtures.corpus(Map.of("a", "fox", "c", "hen")), "--preset", "topics")
                        .column("cosine"))
                .containsExactly("0.000000");
        docsim("matrix", SAMPLE, "--lsa", 5, "--measure", "cosine,spearman").refused("--lsa", "cosine only");
    }

    @Test
    void clustersFindTheSamplesFiveTopics() {
        Run run = docsim("cluster", SAMPLE, "--clusters", 5, "--keep-columns", "label");
        assertThat(run.rows().stream().map(row -> row.get(1) + row.get(3)).distinct())
                .hasSize(5);
        assertThat(run.column("cluster").stream().distinct()).containsExactlyInAnyOrder("1", "2", "3", "4", "5");
        assertThat(run.rows())
                .filteredOn(row -> row.get(3).equals("cycling"))
                .allMatch(row -> row.get(2).contains("bicycle"));
        assertThat(docsim("cluster", SAMPLE, "--clusters", 5, "--keep-columns", "label")
                        .out())
                .isEqualTo(run.out());
        docsim("cluster", SAMPLE, "--clusters", 41).refused("40 documents", "--clusters 41");
    }

    @Test
    void classifySumsTheNeighborsScores() {
        Path labelled = Fixtures.file("a.csv", "id,kind,text\n1,near,a b c\n2,far,a x\n3,far,b y\n");
        Path queries = Fixtures.corpus(Map.of("p", "a b c", "q", "z"));
        // Jaccard gives 1, 1/4 and 1/4: two votes lose to one.
        assertThat(docsim(
                                "classify",
                                queries,
                                "--against",
                                labelled,
                                "--label-column",
                                "kind",
                                PLAIN,
                                "--measure",
                                "jaccard")
                        .table())
                .containsExactly(
                        List.of("id", "label", "confidence"), List.of("p", "near", "0.666667"), List.of("q", "", ""));
    }

    @ParameterizedTest
    @CsvSource({
        "'text\nfox\nhen', has no labels",
        "'id,label,text\nx,a,fox\ny,,hen', 'y'",
        "'label,text\na,fox\na,hen', only one class"
    })
    void labelsThatWillNotDoAreNamed(String table, String words) {
        Path labelled = Fixtures.file("a.csv", table);
        docsim("classify", SAMPLE, "--against", labelled).refused("a.csv", words);
        docsim("evaluate", labelled).refused("a.csv", words);
    }
}
