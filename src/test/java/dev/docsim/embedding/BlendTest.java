package dev.docsim.embedding;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Fixtures.SMALL_PARTITIONS;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.incremental.Changing;
import dev.docsim.ml.NeighborIndex;
import dev.docsim.ml.TextScorer;
import dev.docsim.nightly.Nights;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlendTest {
    private static final TinyModel MODEL = new TinyModel(1);
    private static final Path FOLDER = MODEL.folder();
    private static final Map<String, String> TEXTS = Fixtures.randomTexts(3, 60);
    private static final Path CORPUS = Fixtures.corpus(TEXTS);

    private static double cosine(String a, String b) {
        double cosine = DenseOracle.score("cosine", MODEL.vector(a), MODEL.vector(b));
        return Double.isNaN(cosine) ? 0 : cosine;
    }

    private static Path withVectors(boolean texts) {
        return Fixtures.file(
                "vectors.jsonl",
                TEXTS.entrySet().stream()
                        .map(each -> "{\"id\": \"%s\", %s\"v\": %s}\n"
                                .formatted(
                                        each.getKey(),
                                        texts ? "\"text\": \"" + each.getValue() + "\", " : "",
                                        Arrays.toString(Arrays.stream(MODEL.vector(each.getValue()))
                                                .map(value -> (float) value)
                                                .toArray())))
                        .collect(Collectors.joining()));
    }

    /** Each document's five best scores are the oracle's, and each row has its own pair's score. */
    private static void assertTopFive(Run run, BiFunction<String, String, Double> oracle) {
        List<List<String>> rows = run.rows();
        assertThat(rows)
                .allSatisfy(row -> assertThat(Double.valueOf(row.get(3)))
                        .isCloseTo(oracle.apply(row.get(0), row.get(1)), within(1.5e-6)));
        for (String id : TEXTS.keySet()) {
            double[] best = TEXTS.keySet().stream()
                    .filter(other -> !other.equals(id))
                    .map(other -> oracle.apply(id, other))
                    .filter(score -> score > 1e-6)
                    .sorted(Comparator.reverseOrder())
                    .limit(5)
                    .mapToDouble(score -> score)
                    .toArray();
            assertThat(rows.stream()
                            .filter(row -> row.get(0).equals(id))
                            .mapToDouble(row -> Double.parseDouble(row.get(3)))
                            .toArray())
                    .containsExactly(best, within(1.5e-6));
        }
    }

    @ParameterizedTest
    @CsvSource({"0.5, 1", "0.2, 9", "1, 1"})
    void theJoinBlendsAModelOrAColumnExactly(double weight, int minDf) {
        DenseOracle words = new DenseOracle(TEXTS, "log-tfidf", minDf, 0.9);
        BiFunction<String, String, Double> oracle =
                (a, b) -> (1 - weight) * NumberUtils.toDouble(words.cell("cosine", a, b))
                        + weight * cosine(TEXTS.get(a), TEXTS.get(b));
        List<Object> options = List.of(
                PLAIN,
                SMALL_PARTITIONS,
                "--block-size",
                25,
                "--top-k",
                5,
                "--min-df",
                minDf,
                "--max-df",
                0.9,
                "--embedding-weight",
                weight);

        assertTopFive(docsim("neighbors", CORPUS, "--model", FOLDER, options), oracle);
        assertTopFive(docsim("neighbors", withVectors(weight < 1), "--embedding-column", "v", options), oracle);
    }

    @Test
    void withLsaTheScoreWithoutItKeepsItsShare() {
        List<Object> topics = List.of("matrix", CORPUS, PLAIN, "--lsa", 4);
        List<List<String>> without = docsim(topics).rows();
        List<List<String>> with =
                docsim(topics, "--model", FOLDER, "--embedding-weight", 0.3).rows();

        assertThat(with)
                .zipSatisfy(
                        without,
                        (row, plain) -> assertThat(NumberUtils.toDouble(row.get(2)))
                                .isCloseTo(
                                        0.7 * NumberUtils.toDouble(plain.get(2))
                                                + 0.3 * cosine(TEXTS.get(row.get(0)), TEXTS.get(row.get(1))),
                                        within(1.5e-6)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"alignment", "cosine"})
    void pairsAreBlendedAndExplained(String measure) {
        String a = "w1 w2 car w3";
        String b = "w1 automobile w7";
        Path pairs = Fixtures.file("pairs.csv", "text_a,text_b\n" + a + "," + b + "\n");
        double ofWords = Double.parseDouble(
                docsim("score", pairs, "--measure", measure).column(measure).get(0));
        double blended = Double.parseDouble(docsim("score", pairs, "--measure", measure, "--model", FOLDER)
                .column(measure)
                .get(0));
        assertThat(blended).isCloseTo((ofWords + cosine(a, b)) / 2, within(1.5e-6));
        assertThat(new TextScorer(List.of(), Map.of("model", FOLDER.toString(), "measure", measure)).score(a, b))
                .hasValue(blended);

        List<List<String>> parts = docsim(
                        "explain",
                        Fixtures.corpus(Map.of("a", a, "b", b)),
                        "a",
                        "b",
                        "--measure",
                        measure,
                        "--model",
                        FOLDER)
                .rows();
        assertThat(parts.stream()
                        .mapToDouble(row -> Double.parseDouble(row.get(2)))
                        .sum())
                .isCloseTo(blended, within(2e-6));
        assertThat(parts)
                .filteredOn(row -> row.get(0).equals("embedding"))
                .singleElement()
                .satisfies(row -> assertThat(Double.valueOf(row.get(2))).isCloseTo(cosine(a, b) / 2, within(1e-6)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "null|is empty",
                "[1, NaN]|place 2",
                "[1e40, 1]|place 1",
                "[\"a\", 1]|place 1",
                "[1, 2, 3]|3 numbers where most rows have 2"
            })
    void aBadVectorIsABrokenRow(String vector, String message) {
        Path table = Fixtures.file("a.jsonl", "{\"v\": " + vector + "}\n{\"v\": [1, 2]}\n{\"v\": \"[2, 1]\"}\n");
        List<Object> command = List.of("neighbors", table, "--embedding-column", "v", "--embedding-weight", 1);

        docsim(command).refused("line 1", message);
        assertThat(docsim(command, "--skip-unreadable").column("cosine")).containsExactly("0.800000", "0.800000");
    }

    @Test
    void parquetListsGiveTheRowsOfJson() {
        Path json = withVectors(true);
        List<List<String>> expected =
                docsim("neighbors", json, PLAIN, "--embedding-column", "v").rows();
        for (String type : List.of("float", "double")) {
            Path parquet = Fixtures.scratch().resolve("table");
            SparkSession.builder()
                    .getOrCreate()
                    .read()
                    .schema("id string, text string, v array<" + type + ">")
                    .json(json.toString())
                    .write()
                    .parquet(parquet.toString());
            assertThat(docsim("neighbors", parquet, PLAIN, "--embedding-column", "v")
                            .rows())
                    .isNotEmpty()
                    .isEqualTo(expected);
        }
    }

    @Test
    void contradictionsAreRefused() {
        docsim("neighbors", CORPUS, "--model", FOLDER, "--measure", "spearman").refused("cosine and alignment only");
        docsim("neighbors", CORPUS, "--model", FOLDER, "--embedding-column", "v")
                .refused("Leave one");
        docsim("neighbors", CORPUS, "--embedding-column", "v").refused("no column 'v'", "--embedding-column");
        docsim(
                        "neighbors",
                        withVectors(true),
                        "--embedding-column",
                        "v",
                        "--against",
                        Fixtures.file("b.jsonl", "{\"text\": \"w1\", \"v\": [1]}"))
                .refused("differ in size");
    }

    @Test
    void theManifestHasTheRevisionAndTheLongTexts() {
        Path result = Fixtures.scratch().resolve("result");
        long tooLong = TEXTS.values().stream()
                .filter(text -> text.strip().split(" +").length > TinyModel.MAX_TOKENS)
                .count();

        assertThat(docsim("vectors", CORPUS, PLAIN, "--model", FOLDER, "-o", result)
                        .succeeded()
                        .err())
                .contains(tooLong + " texts had more than the 12 tokens");
        assertThat(Fixtures.manifest(result).at("/options/model-revision").asText())
                .matches("sha256-\\p{XDigit}{16}");
    }

    @Test
    void everyCommandTakesThePreset() {
        // No two texts share a word, so only the vectors can tell the labels apart.
        Path table = Fixtures.file(
                "a.jsonl",
                IntStream.range(0, 24)
                        .mapToObj(i -> "{\"id\": %d, \"label\": %d, \"text\": \"u%d\", \"v\": [%d, %d, 0.%d]}\n"
                                .formatted(10 + i, i % 2, i, i % 2 * 9, 9 - i % 2 * 9, i))
                        .collect(Collectors.joining()));
        List<Object> meaning = List.of(table, "--preset", "meaning", "--embedding-column", "v", PLAIN);
        List<String> labels = IntStream.range(0, 24).mapToObj(i -> "" + i % 2).toList();

        assertThat(docsim("classify", meaning, "--against", table).column("label"))
                .isEqualTo(labels);
        assertThat(docsim("duplicates", meaning, "--min-score", 0.45).column("representative"))
                .hasSize(24)
                .containsOnly("10", "11");
        List<String> clusters = docsim("cluster", meaning, "--clusters", 2).column("cluster");
        assertThat(clusters)
                .containsOnly("1", "2")
                .isEqualTo(labels.stream()
                        .map(label -> clusters.get(Integer.parseInt(label)))
                        .toList());
        List<List<String>> ranked = docsim("evaluate", table, "--embedding-column", "v", PLAIN, "--weighting", "tf")
                .rows();
        assertThat(ranked.get(0))
                .satisfies(best -> assertThat(best.get(0)).startsWith("meaning"))
                .contains("1.000000");
        assertThat(ranked)
                .anyMatch(
                        row -> row.get(0).startsWith("documents") && row.get(2).equals("0.000000"));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.4, 1})
    void nightsReuseVectorsProveListsAndCanBeSearched(double weight) throws IOException {
        Random random = new Random(2);
        Nights nights = new Nights("partition-bytes = 20000\nembedding-weight = " + weight + "\nmodel = tiny");
        MODEL.files().forEach((name, content) -> Fixtures.write(nights.home.resolve("tiny/" + name), content));
        nights.texts.putAll(Changing.texts(random, "e", 500));
        for (int night = 0; night < 3; night++) {
            Changing.change(random, nights.texts);
            nights.run().succeeded();
            nights.assertEqualsARunFromScratch("--model", FOLDER, "--embedding-weight", weight);
        }
        assertThat(nights.counts("analyzed").get(0)).isLessThan(50);
        assertThat(nights.counts("proven").get(0)).isGreaterThan(400);

        List<List<String>> rows = Fixtures.table(nights.latest().resolve("neighbors"));
        assertThat(docsim("neighbors", nights.input, "--against", nights.output, "--shared-ids")
                        .rows())
                .isEqualTo(rows);
        List<String> last = rows.get(rows.size() - 10);
        assertThat(NeighborIndex.open(nights.output.toString()).neighbors(nights.texts.get(last.get(0)), 5))
                .contains(new NeighborIndex.Neighbor(last.get(1), Double.parseDouble(last.get(3))));

        new TinyModel(2)
                .files()
                .forEach((name, content) -> Fixtures.write(nights.home.resolve("tiny/" + name), content));
        docsim("neighbors", nights.input, "--against", nights.output).refused("revision");
        nights.run().succeeded();
        assertThat(nights.counts("analyzed", "proven")).containsExactly(nights.texts.size(), 0);
    }
}
