package dev.docsim.command;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.ShingleOracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DuplicatesTest {
    /** Each grouped id's representative, by the plain rule: join the earliest one that is close enough. */
    private static Map<String, String> groups(DenseOracle oracle, double threshold) {
        Map<String, String> leaders = new LinkedHashMap<>();
        for (String id : oracle.ids()) {
            leaders.put(
                    id,
                    leaders.values().stream()
                            .filter(leader -> Double.parseDouble("0" + oracle.cell("cosine", leader, id)) >= threshold)
                            .findFirst()
                            .orElse(id));
        }
        List<String> all = List.copyOf(leaders.values());
        leaders.values().removeIf(leader -> Collections.frequency(all, leader) == 1);
        return leaders;
    }

    @Property(seed = "31", tries = 2)
    void groupsFormAroundTheEarliestRepresentative(@ForAll long seed) {
        Map<String, String> texts = Fixtures.randomTexts(seed, 60);
        texts.values().removeIf(String::isEmpty);
        DenseOracle oracle = new DenseOracle(texts, "log-tfidf");

        assertThat(docsim(
                                "duplicates",
                                Fixtures.corpus(texts),
                                Fixtures.SMALL_PARTITIONS,
                                "--terms",
                                "words",
                                "--measure",
                                "cosine",
                                "--min-score",
                                0.6,
                                "--block-size",
                                25)
                        .rows())
                .isEqualTo(groups(oracle, 0.6).entrySet().stream()
                        .map(member -> List.of(
                                member.getKey(),
                                member.getValue(),
                                oracle.cell("cosine", member.getKey(), member.getValue()),
                                String.valueOf(texts.get(member.getKey()).equals(texts.get(member.getValue())))))
                        .toList());
    }

    @Property(seed = "32", tries = 4)
    void distinctOffersOnlyRepresentativesOfOtherGroupsAndFillsK(@ForAll long seed) {
        Map<String, String> texts = Fixtures.randomTexts(seed, 40);
        DenseOracle oracle = new DenseOracle(texts, "log-tfidf");
        Map<String, String> groups = groups(oracle, 0.8);
        List<List<String>> expected = oracle.ids().stream()
                .flatMap(id -> oracle
                        .neighbors(
                                List.of(id),
                                oracle.ids().stream()
                                        .filter(other -> groups.getOrDefault(other, other)
                                                        .equals(other)
                                                && !other.equals(groups.get(id)))
                                        .toList(),
                                List.of("cosine"),
                                3)
                        .stream())
                .toList();
        assertThat(docsim(
                                "neighbors",
                                Fixtures.corpus(texts),
                                PLAIN,
                                Fixtures.SMALL_PARTITIONS,
                                "--distinct",
                                0.8,
                                "--top-k",
                                3)
                        .rows())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"1, 0.8, ''", "2, 0.7, ''", "3, 0.8, longest", "4, 0.5, id desc"})
    void groupsOfShinglesAreThoseOfPlainSets(long seed, double threshold, String prefer) {
        Map<String, String> texts = ShingleOracle.nearCopies(seed, 200);
        List<String> order = new ArrayList<>(texts.keySet());
        order.sort(
                switch (prefer) {
                    case "longest" ->
                        Comparator.comparingInt((String id) -> -texts.get(id).length());
                    case "id desc" -> Comparator.reverseOrder();
                    default -> Comparator.naturalOrder();
                });
        List<Object> options = List.of(
                "--partition-bytes",
                6000,
                "--block-size",
                30,
                "--min-score",
                threshold,
                prefer.isEmpty() ? List.of() : List.of("--prefer", prefer));
        assertThat(docsim("duplicates", Fixtures.corpus(texts), options).rows())
                .hasSizeGreaterThan(50)
                .isEqualTo(new ShingleOracle(texts, 3).groups(order, threshold));
    }

    /** So many close pairs that the grouping takes several rounds. */
    @Test
    void largeGroupsAreThoseOfPlainSetsToo() {
        Random random = new Random(5);
        Map<String, String> texts = new TreeMap<>(ShingleOracle.nearCopies(5, 100));
        for (int copy = 0; copy < 3600; copy++) {
            String template = copy < 2000 ? "a" : "e";
            Set<Integer> missing = Set.copyOf(random.ints(2, 0, 100).boxed().toList());
            texts.put(
                    template + copy,
                    IntStream.range(0, 100)
                            .filter(at -> !missing.contains(at))
                            .mapToObj(at -> template + at)
                            .collect(Collectors.joining(" ")));
        }
        assertThat(docsim("duplicates", Fixtures.corpus(texts), "--partition-bytes", 400_000)
                        .rows())
                .isEqualTo(new ShingleOracle(texts, 3).groups(List.copyOf(texts.keySet()), 0.8));
    }

    @Test
    void wordOrderCountsAndIdenticalTextsAlwaysGroup() {
        Run run = docsim(
                "duplicates",
                Fixtures.corpus(Map.of(
                        "a", "The tenant shall pay the landlord and may not sublet",
                        "b", "The landlord shall not pay the tenant and may sublet",
                        "c", "???",
                        "d", "???",
                        "e", "!!!",
                        "f", "<img src=one.png>",
                        "g", "<img src=two.png>")));
        assertThat(run.table())
                .containsExactly(
                        List.of("id", "representative", "score", "identical"),
                        List.of("c", "c", "1.000000", "true"),
                        List.of("d", "c", "1.000000", "true"));
        assertThat(run.err()).contains("1 group; 1 of 7 documents can go.");
    }

    @ParameterizedTest
    @CsvSource({"views, b", "views desc, c", "day DESC, b", "longest, d"})
    void aColumnChoosesByItsTypeAndAnEmptyCellComesLast(String prefer, String stays) {
        Path table = Fixtures.file("a.csv", """
            id,views,day,text
            a,,,one two three
            b,9,2026-01-01T23:00:00-05:00,One two three
            c,10,2026-01-02T01:00:00Z,one two three
            d,10,2025-12-31,one two three!
            """);
        assertThat(docsim("duplicates", table, "--prefer", prefer).column("representative"))
                .hasSize(4)
                .containsOnly(stays);
    }

    @Test
    void againstAnotherCollectionTheClosestThereRepresents() {
        Map<String, String> all = ShingleOracle.nearCopies(6, 160);
        Map<String, String> other = new TreeMap<>(all);
        other.keySet().removeIf(id -> id.hashCode() % 2 == 0);
        Map<String, String> input = new TreeMap<>(all);
        input.keySet().removeAll(other.keySet());
        ShingleOracle oracle = new ShingleOracle(all, 3);
        List<List<String>> expected = input.keySet().stream()
                .map(id -> oracle.row(
                        "jaccard",
                        id,
                        Collections.min(
                                other.keySet(),
                                Comparator.comparing((String each) ->
                                        oracle.score("jaccard", id, each).negate()))))
                .filter(row -> Double.parseDouble(row.get(2)) >= 0.8)
                .toList();
        Path kept = Fixtures.scratch().resolve("kept.csv");
        Path corpus = Fixtures.corpus(input);
        assertThat(docsim(
                                "duplicates",
                                corpus,
                                "--against",
                                Fixtures.corpus(other),
                                "--kept",
                                kept,
                                Fixtures.SMALL_PARTITIONS)
                        .rows())
                .isNotEmpty()
                .isEqualTo(expected);
        expected.forEach(row -> input.remove(row.get(0)));
        assertThat(Run.parse(Fixtures.read(kept)).stream().skip(1).map(row -> row.get(0)))
                .containsExactlyElementsOf(input.keySet());
        docsim("duplicates", corpus, "--against", corpus).refused("the input itself");
    }

    @Test
    void manyCopiesAreNotJoinedWithEachOther() {
        Path copies = Fixtures.file(
                "a.csv", "text\nanother text\n" + "The same old text\nthe SAME old text!\n".repeat(25_000));
        assertThat(docsim("duplicates", copies).column("representative"))
                .hasSize(50_000)
                .containsOnly("2");
    }

    @Test
    void theSampleHasTwoNearCopies() {
        assertThat(docsim("duplicates", Fixtures.SAMPLE, "--keep-columns", "label")
                        .column("representative_label"))
                .containsExactly("baking", "baking", "cycling", "cycling");
    }

    @Test
    void namesKeepEveryWordAndForgetCaseAndPunctuation() {
        Path names = Fixtures.corpus(Map.of(
                "a", "BAIDU INC", "b", "Baidu, Inc.", "c", "The Who", "d", "IT", "e", "Class A", "f", "Class I"));
        Run named = docsim("duplicates", names, "--preset", "names", "--min-score", 1);
        assertThat(named.column("id")).containsExactly("a", "b");
        assertThat(named.err()).doesNotContain("empty", "--preset names");
        assertThat(docsim("duplicates", names).err()).contains("--preset names");
    }
}
