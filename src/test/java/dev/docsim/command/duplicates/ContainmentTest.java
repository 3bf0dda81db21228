package dev.docsim.command.duplicates;

import static dev.docsim.Run.docsim;
import static dev.docsim.command.duplicates.CopyEvidenceTest.FERRY;
import static dev.docsim.command.duplicates.CopyEvidenceTest.listRemovals;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.ShingleOracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Under containment, a common phrase proves no copy, and an excerpt never removes its source. */
class ContainmentTest {
    /** Seeded texts, their excerpts of any length, and texts that share many shingles but only short runs. */
    private static Map<String, String> createExcerpts(long seed, int size) {
        Random random = new Random(seed);
        List<List<String>> texts = new ArrayList<>();
        while (texts.size() < size) {
            List<String> words = random.ints(10 + random.nextInt(40), 0, 4)
                    .mapToObj(word -> "w" + word)
                    .toList();
            if (!texts.isEmpty() && random.nextInt(3) > 0) {
                List<String> source = texts.get(random.nextInt(texts.size()));
                int start = random.nextInt(source.size());
                words = source.subList(start, Math.min(source.size(), start + 1 + random.nextInt(20)));
            }
            texts.add(words);
        }
        Map<String, String> byId = new TreeMap<>();
        texts.forEach(words -> byId.put("d" + random.nextInt(1000) + "-" + byId.size(), String.join(" ", words)));
        return byId;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void containmentNeedsARunOfEightWordsAndKeepsTheLargerText(long seed) {
        Map<String, String> texts = createExcerpts(seed, 150);
        ShingleOracle oracle = new ShingleOracle(texts, 3);

        assertThat(docsim(
                                "duplicates",
                                Fixtures.corpus(texts),
                                "--measure",
                                "containment",
                                "--partition-bytes",
                                4000,
                                "--block-size",
                                30)
                        .rows())
                .hasSizeGreaterThan(40)
                .isEqualTo(oracle.groupByContainment(0.8));
    }

    /** The larger input has so many close pairs that only each document's best is listed at first. */
    @ParameterizedTest
    @ValueSource(ints = {80, 900})
    void againstAnotherCollectionContainmentNeedsTheRunToo(int size) {
        Map<String, String> texts = createExcerpts(3, size);
        Map<String, String> other = new TreeMap<>(texts);
        other.keySet().removeIf(id -> id.hashCode() % 2 == 0);
        Map<String, String> input = new TreeMap<>(texts);
        input.keySet().removeAll(other.keySet());
        ShingleOracle oracle = new ShingleOracle(texts, 3);
        List<List<String>> expected = input.keySet().stream()
                .flatMap(id -> other.keySet().stream()
                        .filter(candidate -> oracle.isContainedCopy(id, candidate, 0.5))
                        .min(Comparator.comparing(
                                        (String candidate) -> !texts.get(id).equals(texts.get(candidate)))
                                .thenComparing(candidate -> oracle.score("containment", id, candidate)
                                        .negate()))
                        .map(candidate -> oracle.row("containment", id, candidate))
                        .stream())
                .toList();

        assertThat(docsim(
                                "duplicates",
                                Fixtures.corpus(input),
                                "--against",
                                Fixtures.corpus(other),
                                "--measure",
                                "containment",
                                "--min-score",
                                0.5,
                                "--partition-bytes",
                                30 * size)
                        .rows())
                .isNotEmpty()
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shingles", "words"})
    void aPreferredExcerptDoesNotRemoveItsSource(String terms) {
        Path table = Fixtures.file(
                "a.csv",
                "id,votes,text\na,9," + FERRY + "\nb,1," + FERRY
                        + " in summer and in winter alike\nc,5,The night ferry\nd,7,the night ferry!\n");

        assertThat(listRemovals(docsim(
                        "duplicates", table, "--measure", "containment", "--terms", terms, "--prefer", "votes desc")))
                .containsExactly("a>b", "c>d");
    }
}
