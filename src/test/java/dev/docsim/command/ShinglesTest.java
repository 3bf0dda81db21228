package dev.docsim.command;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.ShingleOracle;
import dev.docsim.ml.NeighborIndex;
import dev.docsim.nightly.Nights;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShinglesTest {
    private final Map<String, String> texts = ShingleOracle.nearCopies(1, 90);

    /** With a cosine among the measures, shingles are terms with text; without, they are hashes. */
    @ParameterizedTest
    @CsvSource({
        "jaccard, 3, 0.7",
        "'jaccard,cosine', 3, 0.7",
        "containment, 2, 0.9",
        "jaccard, 1, 0.9",
        "jaccard, 7, 0.1"
    })
    void pairsScoreAsPlainSets(String measures, int size, double threshold) {
        ShingleOracle oracle = new ShingleOracle(texts, size);
        String first = measures.split(",")[0];
        List<List<String>> expected = texts.keySet().stream()
                .filter(id -> !texts.get(id).isEmpty())
                .flatMap(a -> texts.keySet().stream()
                        .filter(b -> a.compareTo(b) < 0)
                        .map(b -> List.of(a, b, oracle.score(first, a, b).toPlainString())))
                .filter(row -> Double.parseDouble(row.get(2)) >= threshold)
                .toList();
        List<Object> options = List.of(
                "--terms",
                "shingles",
                "--shingle-size",
                size,
                "--measure",
                measures,
                "--min-score",
                threshold,
                "--block-size",
                25);
        assertThat(docsim("matrix", Fixtures.corpus(texts), options, Fixtures.SMALL_PARTITIONS).rows().stream()
                        .map(row -> row.subList(0, 3)))
                .isNotEmpty()
                .containsExactlyElementsOf(expected);
    }

    @Test
    void aShortTextIsOneShingleAndStopWordsCount() {
        Path corpus = Fixtures.corpus(Map.of("a", "The cat, it sat.", "b", "Not so"));
        assertThat(docsim("vectors", corpus, "--terms", "shingles", "--measure", "jaccard")
                        .column("term"))
                .containsExactly("cat it sat", "the cat it", "not so");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jaccard", "cosine"})
    void explainMergesShinglesIntoPassagesInOrder(String measure) {
        Path corpus = Fixtures.corpus(Map.of(
                "a", "Zebras graze at dawn. Then a storm came over the hills and went; zebras graze at noon.",
                "b", "Once a storm came over the hills, zebras graze at dawn.",
                "c", "Something else"));
        Run run = docsim("explain", corpus, "a", "b", "--preset", "near-copies", "--measure", measure);
        assertThat(run.column("term")).containsExactly("zebras graze at dawn", "a storm came over the hills");
        String score = docsim("matrix", corpus, "--preset", "near-copies", "--measure", measure)
                .column(measure)
                .get(0);
        assertThat(run.column("contribution").stream()
                        .mapToDouble(Double::parseDouble)
                        .sum())
                .isCloseTo(Double.parseDouble(score), Offset.offset(1e-6));
    }

    @Test
    void aJobOverHashesIsIncrementalAndCanBeSearched() throws IOException {
        Nights nights = new Nights("");
        Fixtures.write(
                nights.job,
                "command = neighbors\ninput = corpus.jsonl\noutput = out\nformat = csv\npreset = "
                        + "near-copies\nmin-score = 0.3");
        nights.texts.putAll(texts);
        nights.run().succeeded();
        nights.edit();
        nights.run().succeeded();
        assertThat(nights.counts("proven").get(0)).isGreaterThan(90);
        assertThat(Fixtures.table(nights.latest().resolve("neighbors")))
                .isEqualTo(docsim("neighbors", nights.input, "--preset", "near-copies", "--min-score", 0.3)
                        .rows());

        // Of its four shingles the run has seen two, which are all that d1 has.
        String query = nights.texts.get("d1") + " quite new";
        assertThat(docsim("neighbors", Fixtures.corpus(Map.of("q", query)), "--against", nights.output)
                        .rows())
                .containsExactly(List.of("q", "d1", "1", "0.500000"));
        assertThat(NeighborIndex.open(nights.output.toString()).neighbors(query, 5))
                .containsExactly(new NeighborIndex.Neighbor("d1", 0.5));
    }

    @Test
    void hashesStandForTheSameWordsAsTexts() {
        String words = "It's Müller's U.S. e-mail: C++, (sic) ZEBRA! a.b 3.5 x_y [z] `q` @at {b} naïve. AND; "
                + "long".repeat(70);
        Path corpus = Fixtures.corpus(
                Map.of("a", words, "b", "(" + words.toUpperCase(Locale.ROOT).replace(" ", " (") + " end"));
        List<Object> options = List.of("matrix", corpus, "--preset", "near-copies", "--shingle-size", 2);
        assertThat(docsim(options).column("jaccard"))
                .isEqualTo(docsim(options, "--measure", "jaccard,cosine").column("jaccard"))
                .allMatch(score -> score.startsWith("0.9"));
    }
}
