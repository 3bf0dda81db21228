package dev.docsim.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.nightly.Nights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalJoinTest {
    private static final String SMALL =
            "partition-bytes = 4000\nblock-size = 45\nstop-words = none\nallow-degraded = true\n";

    private final Random random = new Random(7);
    private final Nights nights = new Nights(SMALL + "top-k = 2");

    IncrementalJoinTest() {
        nights.texts.clear();
        nights.texts.putAll(Changing.texts(random, "d", 110));
    }

    private List<List<String>> run(String table) {
        nights.run().succeeded();
        return Fixtures.table(nights.latest().resolve(table));
    }

    private int proven() {
        return nights.counts("proven").get(0);
    }

    private void assertTheNightEqualsTheOracle() {
        DenseOracle oracle = new DenseOracle(nights.texts, "log-tfidf");
        assertThat(run("neighbors")).isEqualTo(oracle.neighbors(oracle.ids(), oracle.ids(), List.of("cosine"), 2));
    }

    @ParameterizedTest
    @CsvSource({"'cosine,jaccard', bm25, 1", "spearman, log-tfidf, 1", "pearson, tfidf, 2", "jaccard, log-tfidf, 3"})
    void neighborsEqualTheOracleOnEveryNight(String measures, String weighting, int minDf) {
        nights.configure(
                SMALL + "top-k = 2\nmeasure = [%s]\nweighting = %s\nmin-df = %d".formatted(measures, weighting, minDf));
        int proven = 0;
        for (int night = 0; night < 4; night++) {
            DenseOracle oracle = new DenseOracle(nights.texts, weighting, minDf, 1);
            assertThat(run("neighbors"))
                    .isEqualTo(oracle.neighbors(oracle.ids(), oracle.ids(), List.of(measures.split(",")), 2));
            assertThat(proven() + nights.counts("rejoined").get(0)).isEqualTo(nights.texts.size());
            proven += proven();
            Changing.change(random, nights.texts);
        }
        assertThat(proven).isGreaterThan(120);
    }

    @ParameterizedTest
    @CsvSource({"cosine, 0.45", "pearson, 0.5", "jaccard, 0.2"})
    void pairsAboveAScoreEqualTheOracleOnEveryNight(String measure, double minScore) {
        Fixtures.write(
                nights.job,
                SMALL + "command = matrix\ninput = corpus.jsonl\noutput = out\nformat = csv\nterms = words\n"
                        + "measure = %s\nmin-score = %s".formatted(measure, minScore));
        Map<String, String> ballast = Changing.texts(random, "e", 40);
        nights.texts.putAll(ballast);
        int proven = 0;
        for (int night = 0; night < 3; night++) {
            List<List<String>> expected = new DenseOracle(nights.texts, "log-tfidf")
                    .matrix(List.of(measure)).stream()
                            .filter(row -> !row.get(2).isEmpty() && Double.parseDouble(row.get(2)) >= minScore)
                            .toList();
            assertThat(run("matrix")).isNotEmpty().isEqualTo(expected);
            proven += proven();
            Changing.change(random, nights.texts);
        }
        assertThat(proven).isGreaterThan(80);
    }

    @Test
    void bothSidesMayChange() {
        Map<String, String> others = Changing.texts(random, "d5", 100);
        nights.configure(SMALL + "top-k = 2\nagainst = others.jsonl");
        for (int night = 0; night < 3; night++) {
            Changing.change(random, nights.texts);
            Changing.change(random, others);
            Fixtures.write(nights.home.resolve("others.jsonl"), Fixtures.jsonLines(others));
            Map<String, String> all = new HashMap<>(others);
            all.putAll(nights.texts);
            assertThat(run("neighbors"))
                    .isEqualTo(new DenseOracle(all, "log-tfidf")
                            .neighbors(nights.texts.keySet(), others.keySet(), List.of("cosine"), 2));
        }
        assertThat(proven()).isGreaterThan(70);
    }

    @Test
    void copiesMayChangeTheirGroup() {
        nights.configure(SMALL + "top-k = 2\ndistinct = 0.9");
        Stream.of("a1", "a2", "a3").forEach(id -> nights.texts.put(id, "w20 w21 w22 w23 w24"));
        nights.run().succeeded();
        for (String representative : List.of("a1", "a2")) {
            nights.texts.remove(representative);
            nights.run().succeeded();
            nights.assertEqualsARunFromScratch("--stop-words", "none", "--top-k", 2, "--distinct", 0.9);
            assertThat(proven()).isGreaterThan(70);
        }
    }

    @Test
    void aDocumentLosesAllItsStoredNeighborsAndARareTermBecomesCommon() {
        // So many that the changes below leave most lists provable.
        nights.texts.putAll(Changing.texts(random, "e", 110));
        nights.texts.putAll(Map.of("lonely", "fox w9", "rare1", "owl w11 w12 w13", "rare2", "owl w40 w41 w42"));
        IntStream.range(0, 16).forEach(i -> nights.texts.put("friend" + i, "fox ".repeat(i + 1) + "w9"));
        assertTheNightEqualsTheOracle();

        nights.texts.keySet().removeIf(id -> id.startsWith("friend"));
        assertTheNightEqualsTheOracle();
        assertThat(proven()).isPositive();

        IntStream.range(0, 10).forEach(i -> nights.texts.put("new" + i, "owl x" + i + " y" + i + " z" + i));
        assertTheNightEqualsTheOracle();
        assertThat(proven()).isPositive();
    }

    @Test
    void moreCopiesThanAListHoldsAreJoinedAgain() {
        IntStream.range(0, 20).forEach(i -> nights.texts.put("copy" + (10 + i), "w30 w31 w32"));
        nights.run().succeeded();
        nights.texts.keySet().removeIf(id -> id.matches("copy(1.|2[0-4])"));
        assertTheNightEqualsTheOracle();
        assertThat(proven()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"top-k = 3", "top-k = 2\nweighting = tf", "top-k = 2\nlsa = 2"})
    void aChangedOptionMeansAFullJoin(String options) {
        nights.run().succeeded();
        nights.configure(SMALL + options);
        nights.run().succeeded();
        assertThat(nights.counts("proven", "rejoined")).containsExactly(0, 110);
    }

    @Test
    void aLargeChangeMeansAFullJoin() {
        nights.run().succeeded();
        nights.texts.putAll(Changing.texts(random, "new", 80));
        assertTheNightEqualsTheOracle();
        assertThat(proven()).isZero();
    }

    /** Each file in turn is replaced by that of the night before, whose checksum is as good. */
    @Test
    void damagedStateCostsOnlyTime() throws IOException {
        nights.run().succeeded();
        for (String name : List.of("00000.join", "00001.members", "00001.queries", "00000.lists")) {
            Path earlier = nights.latest().resolve("state/part-" + name);
            Changing.change(random, nights.texts);
            nights.run().succeeded();
            Files.copy(earlier, nights.latest().resolve("state/part-" + name), StandardCopyOption.REPLACE_EXISTING);
            Changing.change(random, nights.texts);
            assertTheNightEqualsTheOracle();
            assertThat(proven()).isLessThan(90);
        }
    }

    @Test
    void aKilledNightLeavesTheOneBeforeToBuildOn() throws IOException {
        nights.run().succeeded();
        Changing.change(random, nights.texts);
        nights.run().succeeded();
        Files.move(nights.latest().resolve("manifest.json"), nights.latest().resolve(".unfinished"));
        Changing.change(random, nights.texts);
        assertTheNightEqualsTheOracle();
        assertThat(proven()).isGreaterThan(60);
    }
}
