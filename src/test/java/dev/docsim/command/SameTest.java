package dev.docsim.command;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.incremental.Changing;
import dev.docsim.nightly.Nights;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SameTest {
    private static final List<Object> METHOD =
            List.of(Fixtures.PLAIN, "--same", "year", "--partition-bytes", 20_000, "--block-size", 280);

    private final Map<String, String> texts = Changing.texts(new Random(1), "d", 420);

    /** One stratum that is large enough for the kernel, and many tiny ones. */
    private static int yearOf(String id) {
        return Math.floorMod(id.hashCode(), 4) > 0 ? 2020 : Math.floorMod(id.hashCode(), 23);
    }

    private static String table(Map<String, String> rows, ToIntFunction<String> year) {
        return rows.keySet().stream()
                .map(id -> id + "," + year.applyAsInt(id) + (id.endsWith("7") ? ".0," : ",") + rows.get(id) + "\n")
                .collect(Collectors.joining("", "id,year,text\n", ""));
    }

    private Path file(Map<String, String> rows) {
        return Fixtures.file("a.csv", table(rows, SameTest::yearOf));
    }

    private List<List<String>> neighbors(Set<String> queries, Set<String> candidates, ToIntFunction<String> year) {
        DenseOracle oracle = new DenseOracle(texts, "log-tfidf");
        return queries.stream()
                .flatMap(id -> oracle
                        .neighbors(
                                List.of(id),
                                candidates.stream()
                                        .filter(other -> year.applyAsInt(other) == year.applyAsInt(id))
                                        .toList(),
                                List.of("cosine"),
                                3)
                        .stream())
                .toList();
    }

    @Test
    void neighborsAgreeInTheColumnUnderTheWholeCorpussStatistics() {
        assertThat(docsim("neighbors", file(texts), METHOD, "--top-k", 3).rows())
                .isEqualTo(neighbors(texts.keySet(), texts.keySet(), SameTest::yearOf));

        SortedMap<String, String> sorted = new TreeMap<>(texts);
        assertThat(docsim(
                                "neighbors",
                                file(sorted.headMap("d5")),
                                "--against",
                                file(sorted.tailMap("d5")),
                                METHOD,
                                "--top-k",
                                3)
                        .rows())
                .isEqualTo(neighbors(
                        sorted.headMap("d5").keySet(), sorted.tailMap("d5").keySet(), SameTest::yearOf));
    }

    /** The oracle is the same command without strata. */
    @ParameterizedTest
    @ValueSource(strings = {"--min-score=0.3", "--min-score=0.9", "--measure=cosine"})
    void aMatrixHasOnlyThePairsThatAgree(String option) {
        assertThat(docsim("matrix", file(texts), METHOD, option).rows())
                .isNotEmpty()
                .isEqualTo(docsim("matrix", file(texts), Fixtures.PLAIN, option).rows().stream()
                        .filter(row -> yearOf(row.get(0)) == yearOf(row.get(1)))
                        .toList());
    }

    @Test
    void copiesInOtherStrataAreNoDuplicates() {
        Path table = Fixtures.file(
                "a.csv", "id,site,text\na,x,one two three\nb,y,one two three\nc,x,One two three\nd,x,???\ne,y,???\n");
        assertThat(docsim("duplicates", table, "--same", "site").column("id")).containsExactly("a", "c");
        docsim("neighbors", table, "--same", "section").refused("no column 'section'", "--same");
        docsim("neighbors", table, "--candidates", "lower(site) = LOWER(site)").refused("with itself", "--same");
    }

    @Test
    void aNightNoticesADocumentThatMovesAndASearchKeepsTheStrata() {
        Nights nights = new Nights("");
        Fixtures.write(
                nights.job,
                "command = neighbors\ninput = a.csv\noutput = out\nformat = csv\nterms = words\ntop-k = 3\nsame = "
                        + "year");
        Path input = Fixtures.write(nights.home.resolve("a.csv"), table(texts, SameTest::yearOf));
        nights.run().succeeded();
        ToIntFunction<String> moved = id -> id.endsWith("11") ? 3 : yearOf(id);
        Fixtures.write(input, table(texts, moved));
        nights.run().succeeded();
        List<List<String>> expected = neighbors(texts.keySet(), texts.keySet(), moved);
        assertThat(Fixtures.table(nights.latest().resolve("neighbors"))).isEqualTo(expected);
        assertThat(nights.counts("proven").get(0)).isPositive();
        assertThat(docsim("neighbors", input, "--against", nights.output, "--shared-ids", "--top-k", 3)
                        .rows())
                .isEqualTo(expected);
    }
}
