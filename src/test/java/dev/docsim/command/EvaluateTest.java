package dev.docsim.command;

import static dev.docsim.Fixtures.SAMPLE;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;
import org.junit.jupiter.api.Test;

/** Each figure, though from one shared analysis, is what its options give when they are run alone. */
class EvaluateTest {
    private static final String PAIRS = "data-sample/pairs.csv";

    private static Map<String, Double> values(Run run, String metric) {
        return run.rows().stream()
                .filter(row -> row.get(1).equals(metric))
                .collect(Collectors.toMap(row -> row.get(0), row -> Double.parseDouble(row.get(2))));
    }

    private static List<String> options(String method) {
        return List.of(("--preset " + method).split(" "));
    }

    @Test
    void documentsArePrecisionAtTen() {
        Run run = docsim("evaluate", SAMPLE);
        Map<String, Double> values = values(run, "p@10");
        assertThat(values.remove("baseline")).isCloseTo(7.0 / 39, within(1e-6));
        assertThat(values)
                .containsKeys("documents", "arsov", "mahmood", "topics", "documents --measure spearman")
                .allSatisfy((method, value) -> {
                    long agreeing =
                            docsim("neighbors", SAMPLE, options(method), "--keep-columns", "label").rows().stream()
                                    .filter(row -> row.get(row.size() - 1).equals(row.get(row.size() - 2)))
                                    .count();
                    assertThat(value).as(method).isCloseTo(agreeing / 400.0, within(1e-6));
                });
        assertThat(run.rows())
                .allMatch(row ->
                        row.get(3).compareTo(row.get(2)) <= 0 && row.get(2).compareTo(row.get(4)) <= 0);
        assertThat(run.err().strip()).endsWith("--preset " + run.rows().get(0).get(0));
    }

    @Test
    void presetsForShortTextsAreTriedOnLongOnesOnlyByName() {
        String fox = "x," + "red fox runs ".repeat(90);
        String owl = "y," + "grey owl flies ".repeat(90);
        Path input = Fixtures.file("long.csv", String.join("\n", "label,text", fox, fox + "far", owl, owl + "high"));
        Run run = docsim("evaluate", input, "--weighting", "tf", "--measure", "cosine");
        assertThat(run.column("method")).noneMatch(method -> method.matches("(names|records).*"));
        assertThat(run.err()).contains("Left out the presets for names and records");
        assertThat(docsim("evaluate", input, "--preset", "names").column("method"))
                .contains("names");
    }

    @Test
    void ratingsAreCorrelated() {
        Map<String, Double> values = values(docsim("evaluate", PAIRS), "spearman");
        assertThat(values)
                .containsKeys(
                        "sentences", "names", "sentences --measure soft-cosine", "sentences --word-similarity pmi");
        values.remove("baseline");
        for (String method : values.keySet()) {
            Run scored = docsim("score", PAIRS, options(method));
            double expected = new SpearmansCorrelation()
                    .correlation(
                            numbers(scored.column("label")),
                            numbers(scored.column(scored.table().get(0).get(4))));
            assertThat(values.get(method)).as(method).isCloseTo(expected, within(1e-6));
        }
    }

    private static double[] numbers(List<String> cells) {
        return cells.stream()
                .mapToDouble(cell -> cell.isEmpty() ? 0 : Double.parseDouble(cell))
                .toArray();
    }

    @Test
    void aThresholdComesFromOtherPairs() {
        // Jaccard scores the rows 1, 1/3, 1/3 and 0.
        Path tested = Fixtures.file("a.csv", "label,text_a,text_b\nyes,a b,a b\nyes,a b,a c\nno,a b,a d\nno,a b,c d\n");
        Path training = Fixtures.file("b.csv", "label,text_a,text_b\n1,a b,a b\n0,a b,a c\n");
        Run trained =
                docsim("evaluate", tested, "--train", training, "--preset", "near-copies", "--measure", "jaccard");
        assertThat(trained.column("value").subList(0, 4))
                .containsExactly("0.750000", "1.000000", "0.500000", "0.666667");

        // With fewer pairs than folds, each is judged by all the others. The two middle rows mislead each other, and
        // without the last no threshold beats always saying yes.
        Run folded = docsim("evaluate", tested, "--preset", "near-copies", "--measure", "jaccard");
        assertThat(folded.column("value").get(0)).isEqualTo("0.250000");
    }

    /** Rows that alternate between no and yes, with texts that say nothing of either. */
    private static Path noise(int rows, long seed) {
        Random random = new Random(seed);
        Supplier<String> text =
                () -> random.ints(5, 0, 12).mapToObj(word -> "w" + word).collect(Collectors.joining(" "));
        return Fixtures.file(
                "a.csv",
                IntStream.range(0, rows)
                        .mapToObj(row -> row % 2 + "," + text.get() + "," + text.get() + "\n")
                        .collect(Collectors.joining("", "label,text_a,text_b\n", "")));
    }

    @Test
    void aSampleOfAlternatingRowsHasBothAnswersAndNoMethodWins() {
        Run run = docsim("evaluate", noise(800, 1), "--preset", "near-copies", "--sample", 200);

        assertThat(values(run, "accuracy").values())
                .allSatisfy(value -> assertThat(value).isBetween(0.35, 0.65));
        assertThat(run.err())
                .contains("by 200 pairs", "No method is clearly better")
                .doesNotContain("Best by");
    }

    @Test
    void copiesOfARowAreDrawnOneByOne() {
        Path twoRows = Fixtures.file("a.csv", "label,text_a,text_b\n" + "0,fox,hen\n1,fox,fox\n".repeat(500));

        assertThat(values(docsim("evaluate", twoRows, "--preset", "near-copies", "--sample", 200), "accuracy")
                        .get("baseline"))
                .isBetween(0.5, 0.6);
    }

    @Test
    void trainingRowsTakeNoPlaceInTheSample() {
        assertThat(docsim("evaluate", noise(30, 1), "--train", noise(900, 2), "--preset", "near-copies", "--sample", 50)
                        .succeeded()
                        .err())
                .contains("by 30 pairs");
    }

    @Test
    void theManifestHasThePresetThatTheCandidatesStartFrom() {
        Path result = Fixtures.scratch().resolve("result");
        docsim("evaluate", PAIRS, "--measure", "cosine", "--terms", "words", "--weighting", "tf", "--output", result)
                .succeeded();

        assertThat(Fixtures.manifest(result).at("/options/preset").asText()).isEqualTo("sentences");
    }
}
