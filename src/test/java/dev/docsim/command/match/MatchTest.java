package dev.docsim.command.match;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.engine.Keys;
import dev.docsim.incremental.Changing;
import dev.docsim.nightly.Nights;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchTest {
    /** The plain rule over rows of id, candidate, rank and score, which are in the order of ids. */
    private static Map<String, List<String>> assign(List<List<String>> candidates, boolean many) {
        Map<String, List<String>> taken = new HashMap<>();
        Set<String> used = new HashSet<>();
        candidates.stream()
                .sorted(Comparator.comparing((List<String> row) -> -Double.parseDouble(row.get(3))))
                .filter(row -> !taken.containsKey(row.get(0)) && (used.add(row.get(1)) || many))
                .forEachOrdered(row -> taken.put(row.get(0), row));
        return taken;
    }

    @ParameterizedTest
    @CsvSource({"1, 1, false", "2, 3, false", "3, 3, true"})
    void pairsAreTakenByFallingScore(long seed, int k, boolean many) {
        Map<String, String> left = Changing.texts(new Random(seed), "a", 70);
        Map<String, String> right = Changing.texts(new Random(-seed), "b", 50);
        Map<String, String> all = new HashMap<>(left);
        all.putAll(right);
        List<List<String>> candidates = new DenseOracle(all, "log-tfidf")
                .neighbors(left.keySet(), right.keySet(), List.of("cosine"), right.size()).stream()
                        .filter(row -> Double.parseDouble(row.get(3)) >= 0.15)
                        .toList();
        Map<String, List<String>> taken = assign(candidates, many);
        List<List<String>> expected = left.keySet().stream()
                .map(id -> {
                    List<String> match = taken.getOrDefault(id, List.of(id, "", "", ""));
                    String runnerUp = candidates.stream()
                            .filter(row -> row.get(0).equals(id))
                            .limit(k)
                            .filter(row -> !row.equals(match))
                            .map(row -> row.get(3))
                            .findFirst()
                            .orElse("");
                    return List.of(id, match.get(1), match.get(3), runnerUp);
                })
                .toList();
        Run run = docsim(
                "match",
                Fixtures.corpus(left),
                "--against",
                Fixtures.corpus(right),
                Fixtures.PLAIN,
                Fixtures.SMALL_PARTITIONS,
                "--top-k",
                k,
                "--min-score",
                0.15,
                "--many=" + many);
        assertThat(run.rows()).isEqualTo(expected);
        assertThat(run.err()).contains("Matched " + taken.size() + " of 70");
    }

    /** Records with the same name, whose ids ascend and whose regions alternate. */
    private static String formatIdenticalRecords(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "%s%04d,Acme Corp,r%d\n".formatted(prefix, i, i % 2))
                .collect(Collectors.joining("", "id,text,region\n", ""));
    }

    private static List<String> formatIds(String prefix, IntStream numbers) {
        return numbers.mapToObj(i -> "%s%04d".formatted(prefix, i)).toList();
    }

    private static int getSparkJobCount() {
        return Run.engine().spark().sc().dagScheduler().numTotalJobs();
    }

    @Test
    void identicalRecordsAllMatchWithinFewSparkJobs() {
        Path left = Fixtures.file("left.csv", formatIdenticalRecords("a", 5000));
        Path right = Fixtures.file("right.csv", formatIdenticalRecords("b", 5000));
        int jobsBefore = getSparkJobCount();
        Run run = docsim("match", left, "--against", right, "--partition-bytes", 200_000);
        assertThat(run.column("match")).isEqualTo(formatIds("b", IntStream.range(0, 5000)));
        assertThat(getSparkJobCount() - jobsBefore).isLessThan(50);
    }

    @Test
    void anInputThatIsMatchedWithItselfPairsItsIdenticalRecords() {
        Path records = Fixtures.file("records.csv", formatIdenticalRecords("a", 40));
        assertThat(docsim("match", records, "--against", records).column("match"))
                .isEqualTo(formatIds("a", IntStream.range(0, 40).map(i -> i ^ 1)));
    }

    @Test
    void identicalRecordsAllMatchInAJobAndAgainstItsRun() {
        Path directory = Fixtures.scratch();
        Path left = Fixtures.write(directory.resolve("left.csv"), formatIdenticalRecords("a", 60));
        Fixtures.write(directory.resolve("right.csv"), formatIdenticalRecords("b", 60));
        String common = "same = region\nformat = csv\npreset = records\n";
        Path matchJob = Fixtures.write(
                directory.resolve("match.conf"),
                common + "command = match\ninput = left.csv\nagainst = right.csv\noutput = matches");
        docsim("run", matchJob).succeeded();
        // The second run takes most lists from the first. Without a0000, each record of its region moves up.
        Fixtures.write(left, formatIdenticalRecords("a", 60).replace("a0000,Acme Corp,r0\n", ""));
        docsim("run", matchJob).succeeded();
        List<String> expected = formatIds("b", IntStream.range(1, 60).map(i -> i % 2 == 0 ? i - 2 : i));
        assertThat(Fixtures.table(Nights.latest(directory.resolve("matches")).resolve("match")))
                .extracting(row -> row.get(1))
                .isEqualTo(expected);

        Path storeJob = Fixtures.write(
                directory.resolve("store.conf"), common + "command = neighbors\ninput = right.csv\noutput = stored");
        docsim("run", storeJob).succeeded();
        assertThat(docsim("match", left, "--against", directory.resolve("stored"))
                        .column("match"))
                .isEqualTo(expected);
    }

    @Property(seed = "4", tries = 3)
    void roundsTakeThePairsThatOneTaskWould(@ForAll long seed) {
        Random random = new Random(seed);
        List<long[]> pairs = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        for (int query = 0; query < 200; query++) {
            for (int candidate : new TreeSet<>(random.ints(4, 200, 350).boxed().toList())) {
                long[] pair = {
                    Keys.of(query / 100, query), Keys.of(candidate / 100 - 2, candidate), random.nextInt(9), 0
                };
                pairs.add(pair);
                rows.add(List.of("" + pair[0], "" + pair[1], "", "" + pair[2]));
            }
        }
        JavaRDD<long[]> taken = Assignment.oneToOne(Run.engine().spark().parallelize(pairs, 3), pairs.size(), 2, 20);
        assertThat(taken.collect().stream()
                        .flatMap(own -> IntStream.range(0, own.length / 4)
                                .mapToObj(i -> List.of("" + own[4 * i], "" + own[4 * i + 1], "", "" + own[4 * i + 2]))))
                .containsExactlyInAnyOrderElementsOf(assign(rows, false).values());
    }

    @Test
    void recordsIgnorePunctuationInCodesAndKnowNumbers() {
        Path left = Fixtures.corpus(Map.of("code", "PS-LX350H", "size", "500ml", "name", "José O'Neil"));
        Path right = Fixtures.corpus(Map.of("1", "pslx350h", "2", "1500ml", "3", "500 ml", "4", "JOSE ONEIL"));
        Run run = docsim("match", left, "--against", right);
        assertThat(run.column("match")).containsExactly("1", "4", "3");
        assertThat(run.column("score")).startsWith("1.000000", "1.000000");
    }

    @Test
    void theSidesMayHaveDifferentColumns() {
        Path left = Fixtures.file("left.csv", "name,price\nred kettle,12.5\nblue lamp,\n");
        Path right = Fixtures.file("right.csv", "sku,title,maker\nk1,Kettle red,Acme\n");
        List<Object> command = List.of("match", left, "--against", right, "--text-column", "name");
        Run run = docsim(
                command,
                "--against-text-column",
                "title",
                "--against-id-column",
                "sku",
                "--keep-columns",
                "price,maker",
                "--min-score",
                0.5);
        assertThat(run.table())
                .containsExactly(
                        List.of("id", "match", "score", "runner_up", "price", "maker", "match_price", "match_maker"),
                        List.of("1", "k1", run.column("score").get(0), "", "12.5", "", "", "Acme"),
                        List.of("2", "", "", "", "", "", "", ""));
        assertThat(run.err())
                .contains("left.csv has no column 'id', so its ids are row numbers")
                .doesNotContain("right.csv has no");
        docsim(command).refused("right.csv has no column 'name'", "--against-text-column");
        docsim(command, "--against-text-column", "title", "--keep-columns", "colour")
                .refused("no column 'colour'", "--keep-columns");
    }
}
