package dev.docsim.command;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.weight.WeightingScheme;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The commands against the dense oracle, on seeded corpora. */
class LawsTest {
    private static final List<String> MEASURES = List.of("cosine", "pearson", "spearman", "jaccard");

    @ParameterizedTest
    @EnumSource(WeightingScheme.class)
    void weightsAndScoresFollowTheFormulas(WeightingScheme weighting) {
        Map<String, String> texts = Fixtures.randomTexts(weighting.ordinal(), 30);
        Path corpus = Fixtures.corpus(texts);
        DenseOracle oracle = new DenseOracle(texts, weighting.toString());

        List<List<String>> vectors =
                docsim("vectors", corpus, PLAIN, "--weighting", weighting).rows();
        assertThat(vectors)
                .hasSize(texts.values().stream()
                        .filter(text -> !text.isEmpty())
                        .mapToInt(text -> (int) Arrays.stream(text.strip().split(" +"))
                                .distinct()
                                .count())
                        .sum());
        assertThat(vectors)
                .allSatisfy(row -> assertThat(Float.parseFloat(row.get(4)))
                        .isEqualTo((float) oracle.weight(row.get(0), row.get(2))));
        assertThat(docsim("matrix", corpus, PLAIN, "--weighting", weighting, "--measure", String.join(",", MEASURES))
                        .rows())
                .isEqualTo(oracle.matrix(MEASURES));
    }

    @Property(seed = "5", tries = 12)
    void neighborsAreExactForAnyBlockSize(@ForAll long seed) {
        Random random = new Random(seed);
        Map<String, String> texts = Fixtures.randomTexts(seed, 10 + random.nextInt(50));
        List<String> measures = shuffled(MEASURES, random).subList(0, 2);
        int k = 1 + random.nextInt(8);
        Run run = docsim(
                "neighbors",
                Fixtures.corpus(texts),
                PLAIN,
                "--measure",
                String.join(",", measures),
                "--top-k",
                k,
                "--block-size",
                1 + texts.size() / (1 + random.nextInt(6)));
        assertThat(run.rows())
                .isEqualTo(new DenseOracle(texts, "log-tfidf").neighbors(texts.keySet(), texts.keySet(), measures, k));
    }

    @Property(seed = "6", tries = 6)
    void underSharedIdsADocumentOnBothSidesCountsOnceAndIsNotItsOwnNeighbor(@ForAll long seed) {
        Random random = new Random(seed);
        Map<String, String> texts = Fixtures.randomTexts(seed, 40);
        List<String> ids = shuffled(List.copyOf(texts.keySet()), random);
        List<String> measures = shuffled(MEASURES, random).subList(0, 1);
        Run run = docsim(
                "neighbors",
                corpusOf(texts, ids.subList(0, 20)),
                "--against",
                corpusOf(texts, ids.subList(10, 40)),
                "--shared-ids",
                Fixtures.SMALL_PARTITIONS,
                PLAIN,
                "--measure",
                measures.get(0),
                "--top-k",
                4,
                "--block-size",
                9);
        assertThat(run.rows())
                .isEqualTo(new DenseOracle(texts, "log-tfidf")
                        .neighbors(ids.subList(0, 20), ids.subList(10, 40), measures, 4));
    }

    @Property(seed = "16", tries = 4)
    void theTwoSidesAreDifferentDocumentsWhateverTheirIds(@ForAll long seed) {
        Map<String, String> texts = Fixtures.randomTexts(seed, 30);
        Map<String, String> both = new HashMap<>(texts);
        texts.forEach((id, text) -> both.put("q" + id, text));
        List<List<String>> expected = new DenseOracle(both, "log-tfidf")
                .neighbors(texts.keySet().stream().map(id -> "q" + id).toList(), texts.keySet(), List.of("cosine"), 3);
        expected.forEach(row -> row.set(0, row.get(0).substring(1)));

        assertThat(docsim(
                                "neighbors",
                                Fixtures.corpus(texts),
                                "--against",
                                Fixtures.corpus(texts),
                                PLAIN,
                                Fixtures.SMALL_PARTITIONS,
                                "--top-k",
                                3)
                        .rows())
                .isEqualTo(expected);
    }

    @Test
    void sharedIdsAreImpliedByTheSamePathAndServeClassifyToo() {
        String table = "id,label,text\na,x,red fox\nb,y,red hen\n";
        Path file = Fixtures.file("a.csv", table);
        Path copy = Fixtures.file("a.csv", table);

        assertThat(docsim("neighbors", file, "--against", file.getParent() + "/./a.csv")
                        .column("neighbor"))
                .containsExactly("b", "a");
        assertThat(docsim("classify", file, "--against", copy).column("label")).containsExactly("x", "y");
        assertThat(docsim("classify", file, "--against", copy, "--shared-ids").column("label"))
                .containsExactly("y", "x");
        assertThat(docsim("classify", file, "--against", file).column("label")).containsExactly("y", "x");
    }

    @Test
    void theSameIdWithAnotherTextIsAnotherDocument() {
        Run run = docsim(
                "neighbors",
                Fixtures.corpus(Map.of("1", "red fox")),
                "--against",
                Fixtures.corpus(Map.of("1", "red hen")),
                "--shared-ids",
                PLAIN);
        assertThat(run.column("neighbor")).containsExactly("1");
    }

    @Property(seed = "7", tries = 8)
    void aThresholdKeepsExactlyThePairsThatReachIt(@ForAll long seed) {
        Random random = new Random(seed);
        Map<String, String> texts = Fixtures.randomTexts(seed, 40);
        List<String> measure = shuffled(MEASURES, random).subList(0, 1);
        List<List<String>> defined = new DenseOracle(texts, "tf", 2, 1)
                .matrix(measure).stream().filter(row -> !row.get(2).isEmpty()).toList();
        String threshold = defined.get(random.nextInt(defined.size())).get(2);
        Run run = docsim(
                "matrix",
                Fixtures.corpus(texts),
                PLAIN,
                "--weighting",
                "tf",
                "--min-df",
                2,
                "--measure",
                measure.get(0),
                "--min-score=" + threshold,
                "--block-size",
                15);
        assertThat(run.rows())
                .isEqualTo(defined.stream()
                        .filter(row -> Double.parseDouble(row.get(2)) >= Double.parseDouble(threshold))
                        .toList());
    }

    @Test
    void prunedTermsLeaveTheVocabularyAndChangeNoOtherWeight() {
        Map<String, String> texts = Fixtures.randomTexts(8, 40);
        assertThat(docsim(
                                "matrix",
                                Fixtures.corpus(texts),
                                PLAIN,
                                "--min-df",
                                3,
                                "--max-df",
                                0.5,
                                "--weighting",
                                "bm25",
                                "--measure",
                                "spearman")
                        .rows())
                .isEqualTo(new DenseOracle(texts, "bm25", 3, 0.5).matrix(List.of("spearman")));
    }

    @Test
    void theSquareHasEveryCellAndAWholeDiagonal() {
        Map<String, String> texts = Fixtures.randomTexts(9, 25);
        DenseOracle oracle = new DenseOracle(texts, "log-tfidf");
        List<List<String>> expected = new ArrayList<>(
                List.of(Stream.concat(Stream.of("id"), oracle.ids().stream()).toList()));
        for (String id : oracle.ids()) {
            expected.add(Stream.concat(
                            Stream.of(id), oracle.ids().stream().map(other -> oracle.cell("spearman", id, other)))
                    .toList());
        }
        assertThat(docsim(
                                "matrix",
                                Fixtures.corpus(texts),
                                PLAIN,
                                "--square",
                                "--measure",
                                "spearman,cosine",
                                "--block-size",
                                7)
                        .table())
                .isEqualTo(expected);
    }

    @Test
    void scoreCountsEachDistinctTextOnceAndKeepsTheRowsInOrder() {
        Random random = new Random(10);
        List<String> texts =
                Fixtures.randomTexts(10, 30).values().stream().distinct().toList();
        DenseOracle oracle =
                new DenseOracle(texts.stream().collect(Collectors.toMap(text -> text, text -> text)), "log-tfidf");
        StringBuilder pairs = new StringBuilder("note,text_a,text_b\n");
        List<List<String>> expected = new ArrayList<>();
        // Enough rows for several partitions.
        for (int row = 0; row < 4000; row++) {
            String a = texts.get(random.nextInt(10));
            String b = texts.get(random.nextInt(10));
            pairs.append(String.join(",", "n" + row, a, b)).append('\n');
            expected.add(List.of("n" + row, a, b, oracle.cell("cosine", a, b), oracle.cell("spearman", a, b)));
        }
        Path others =
                Fixtures.corpus(texts.stream().skip(5).collect(Collectors.toMap(text -> "c" + text, text -> text)));
        assertThat(docsim(
                                "score",
                                Fixtures.file("pairs.csv", pairs.toString()),
                                "--corpus",
                                others,
                                "--preset",
                                "documents",
                                PLAIN,
                                "--measure",
                                "cosine,spearman")
                        .rows())
                .isEqualTo(expected);
    }

    @Test
    void aConstantDocumentHasNoCorrelation() {
        Path corpus = Fixtures.corpus(Map.of("constant", "a b c", "other", "a a b", "third", "a c c"));
        assertThat(docsim("matrix", corpus, PLAIN, "--weighting", "tf", "--measure", "pearson")
                        .column("pearson"))
                .containsExactly("", "", "-0.500000");
    }

    @Test
    void theFirstPapersTableOne() {
        Path corpus = Fixtures.corpus(
                Map.of("a", "ask before john leave mary have marry", "b", "ask before john leave mary his wife"));
        assertThat(docsim("matrix", corpus, PLAIN, "--weighting", "tfidf", "--measure", "cosine,spearman")
                        .rows())
                .containsExactly(List.of("a", "b", "0.000000", "-0.285714"));
    }

    private static Path corpusOf(Map<String, String> texts, List<String> ids) {
        return Fixtures.corpus(ids.stream().collect(Collectors.toMap(id -> id, texts::get)));
    }

    private static List<String> shuffled(List<String> values, Random random) {
        List<String> shuffled = new ArrayList<>(values);
        Collections.shuffle(shuffled, random);
        return shuffled;
    }
}
