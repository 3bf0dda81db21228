package dev.docsim.command;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Fixtures.SAMPLE;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The word-by-word measures, through the commands. */
class MeaningTest {
    private static final String PAIRS = "data-sample/pairs.csv";
    private static final String ENDLESS =
            IntStream.rangeClosed(0, 20_000).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));

    private static Path pair(String a, String b) {
        return Fixtures.file("pair.tsv", "text_a\ttext_b\n" + a + "\t" + b + "\n");
    }

    private static double alignment(String a, String b) {
        return Double.parseDouble(
                docsim("score", pair(a, b)).column("alignment").get(0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The drug is not safe",
                "The drug isn't safe",
                "The drug isn’t safe",
                "The drug is never safe",
                "The drug is unsafe"
            })
    void aDenialScoresBelowARewording(String denial) {
        assertThat(alignment("The drug is safe", denial))
                .isLessThan(alignment("The drug is safe", "A drug was safe"))
                .isLessThan(0.9);
    }

    @ParameterizedTest
    @CsvSource({
        "The tenant must pay the landlord, The landlord must pay the tenant",
        "Dog bites man, Man bites dog",
        "I owe you money, You owe me money",
        "The flight goes from Paris to London, The flight goes from London to Paris",
        "Iron is heavier than wood, Wood is heavier than iron",
        "The dog bit the man, The dog was bitten by the man"
    })
    void swappedRolesAreAnotherStatement(String a, String b) {
        assertThat(alignment(a, b)).isLessThan(0.95).isEqualTo(alignment(b, a));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "It weighs 5 kilos | It weighs 5.0 kilos | 1",
                "It costs 1,200.50 or 0.5 | It costs 1200.5 or .50 | 1",
                "We sell apples and pears | We sell pears and apples | 1",
                "Yesterday the ferry sank | The ferry sank yesterday | 1",
                "The dog bit the man | The man was bitten by the dog | 0.92"
            })
    void otherOrdersAndSpellingsAreTheSameStatement(String a, String b, double least) {
        assertThat(alignment(a, b)).isGreaterThanOrEqualTo(least);
    }

    @Test
    void scoreHasARowForEachOfTheInputs() {
        Path pairs = Fixtures.file("a.csv", "text_a,text_b\nfox,fox\n,\none,too,many\nhen,hen\n");

        assertThat(docsim("score", pairs, "--skip-unreadable").column("alignment"))
                .containsExactly("1.000000", "", "", "1.000000");
    }

    @Test
    void aPairScoresTheSameAloneAsInAFile() {
        for (List<String> row : docsim("score", PAIRS).rows().subList(0, 4)) {
            assertThat(alignment(row.get(2), row.get(3))).isEqualTo(Double.parseDouble(row.get(4)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--language=de",
                "--weighting=log-tfidf",
                "--terms=chars",
                "--lsa=2",
                "--min-df=1",
                "--corpus=" + SAMPLE
            })
    void theCosineServesWhereAlignmentWouldIgnoreAnOption(String option) {
        Run run = docsim("score", PAIRS, option);
        assertThat(run.err()).contains("by the cosine, not by alignment");
        assertThat(run.table())
                .isEqualTo(docsim("score", PAIRS, option, "--measure", "cosine").table());
    }

    @Test
    void namingTheLemmasKeepsTheAlignment() {
        assertThat(docsim("score", PAIRS, "--terms", "Lemmas").table())
                .isEqualTo(docsim("score", PAIRS).table());
    }

    @Test
    void theSentencesPresetJoinsByCosine() {
        assertThat(docsim("neighbors", SAMPLE, "--preset", "sentences").table())
                .isEqualTo(docsim("neighbors", SAMPLE, "--stop-words", "none").table());
    }

    @ParameterizedTest
    @ValueSource(strings = {"neighbors", "matrix", "duplicates", "evaluate"})
    void anAggregateCannotRankAJoin(String command) {
        docsim(command, SAMPLE, "--measure", "soft-cosine,cosine").refused("soft-cosine", "cannot rank an exact join");
        docsim(command, SAMPLE, "--word-similarity", "path").refused("--measure cosine,bidirectional");
    }

    @Test
    void optionsThatContradictEachOtherAreRefused() {
        docsim("score", PAIRS, "--measure", "cosine", "--word-similarity", "lcs")
                .refused("no use for --word-similarity");
        docsim("score", PAIRS, "--language", "de", "--word-similarity", "path").refused("needs English", "lcs or pmi");
        docsim("score", PAIRS, "--language", "de", "--measure", "alignment").refused("needs English");
        docsim("score", pair(ENDLESS, "w1"), "--measure", "bidirectional")
                .refused("20,001 different terms", "--measure cosine");
        assertThat(alignment(ENDLESS, ENDLESS + " w20001")).isCloseTo(40_002.0 / 40_003, within(1e-6));
    }

    /** More documents than a strip has, in several blocks, with copies and with a group's key in place of its own. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "neighbors --top-k 2 --block-size 280",
                "neighbors --top-k 1 --distinct 0.9",
                "matrix --min-score 0.9"
            })
    void furtherColumnsAreWhatScoreGives(String command) {
        Map<String, String> texts = Fixtures.randomTexts(5, 600);
        // Under tf the weights do not depend on the corpus, which differs between the two commands.
        List<Object> method = List.of(
                PLAIN,
                "--weighting",
                "tf",
                "--word-similarity",
                "lcs",
                "--measure",
                "cosine,unidirectional,jaccard,soft-cosine");
        List<List<String>> rows = docsim(
                        List.of(command.split(" ")), Fixtures.corpus(texts), method, "--partition-bytes", 15_000)
                .rows();
        String pairs = rows.stream()
                .map(row -> texts.get(row.get(0)) + "," + texts.get(row.get(1)) + "\n")
                .collect(Collectors.joining("", "text_a,text_b\n", ""));
        assertThat(lastFour(rows))
                .hasSizeGreaterThan(256)
                .isEqualTo(lastFour(docsim("score", Fixtures.file("pairs.csv", pairs), method)
                        .rows()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "classify --against " + SAMPLE,
                "duplicates --preset documents --min-score 0.2",
                "cluster --clusters 3",
                "matrix --square",
                "vectors"
            })
    void aFurtherColumnChangesNothingWhereOnlyTheFirstMeasureShows(String command) {
        List<Object> plain = List.of(List.of(command.split(" ")), SAMPLE);
        assertThat(docsim(plain, "--measure", "cosine,bidirectional").table())
                .isEqualTo(docsim(plain).table());
    }

    @Test
    void furtherColumnsStandBeforeTheKeptOnesAndInTheReport() {
        Path folder = Fixtures.scratch().resolve("result");
        Path query = Fixtures.file("a.csv", "id,label,text\nq,new,The loan on the automobile\nr,none,qq\n");
        docsim(
                        "neighbors",
                        query,
                        "--against",
                        SAMPLE,
                        "--top-k=1",
                        "--keep-columns=label",
                        "--candidates=label = 'money'",
                        "--measure=cosine,alignment",
                        "--format=csv",
                        "--output",
                        folder)
                .succeeded();
        assertThat(Fixtures.table(folder.resolve("neighbors"))).singleElement().satisfies(row -> {
            assertThat(row).hasSize(7).startsWith("q").endsWith("new", "money");
            assertThat(Fixtures.read(folder.resolve("report.html")))
                    .contains("," + millionths(row.get(3)) + "," + millionths(row.get(4)) + "]");
        });
    }

    @ParameterizedTest
    @CsvSource({"3, slow on texts this long", "1, 20001 different terms"})
    void evaluateGoesOnWithoutTheAggregatesThatALongTextRulesOut(int times, String note) {
        Run run = docsim(
                "evaluate",
                Fixtures.file("a.csv", "label,text_a,text_b\n1," + (ENDLESS + " ").repeat(times) + ",w1\n0,a,b\n"),
                "--terms=words");
        assertThat(run.column("method"))
                .anyMatch(method -> method.contains("alignment"))
                .noneMatch(method -> method.contains("bidirectional"));
        assertThat(run.err().replace(",", "")).contains(note);
    }

    private static List<List<String>> lastFour(List<List<String>> rows) {
        return rows.stream().map(row -> row.subList(row.size() - 4, row.size())).toList();
    }

    @Test
    void pmiCountsEachDistinctTextOnce() {
        Path pairs = Fixtures.file(
                "pairs.csv", "text_a,text_b\nsalt,pepper\nsalt pepper,sugar\nsalt pepper,tea\ncake,milk\n");
        // Of 7 texts, 2 have each word, and 1 has both.
        assertThat(Double.parseDouble(docsim("score", pairs, "--word-similarity", "pmi")
                        .column("bidirectional")
                        .get(0)))
                .isCloseTo(Math.log(7.0 / 4) / Math.log(7), within(1e-6));
    }

    @Test
    void explainNamesTheMatchesAndThePenalties() {
        Path corpus = Fixtures.corpus(Map.of("a", "The car is safe", "b", "The automobile is not safe"));
        Run run = docsim("explain", corpus, "a", "b", "--preset", "sentences");
        assertThat(run.column("term")).startsWith("safe", "car ~ automobile").endsWith("(negation)");
        assertThat(run.column("contribution").stream()
                        .mapToDouble(Double::parseDouble)
                        .sum())
                .isCloseTo(alignment("The car is safe", "The automobile is not safe"), within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"stsb/pairs-dev.tsv, 0.82", "msrp/pairs-train.tsv, 0.745"})
    void thePresetAgreesWithPeople(String file, double least) {
        Path pairs = Path.of("../shared/data", file);
        assumeTrue(Files.exists(pairs));
        assertThat(Double.parseDouble(docsim("evaluate", pairs, "--preset", "sentences")
                        .column("value")
                        .get(0)))
                .isGreaterThanOrEqualTo(least);
    }

    private static long millionths(String score) {
        return Math.round(Double.parseDouble(score) * 1e6);
    }
}
