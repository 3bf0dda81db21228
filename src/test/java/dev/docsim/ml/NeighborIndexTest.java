package dev.docsim.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.ml.NeighborIndex.Neighbor;
import dev.docsim.nightly.Nights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeighborIndexTest {
    private final Nights nights = new Nights("");

    private NeighborIndex open() throws IOException {
        return NeighborIndex.open(nights.output.toString());
    }

    /** The join is the oracle: a stored document, asked for by its text, gets its stored list and itself. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "measure = cosine",
                "measure = [spearman, cosine]",
                "measure = pearson\nweighting = rsj",
                "measure = jaccard\nmin-df = 2",
                "weighting = bm25\nmax-df = 0.3",
                "weighting = tw-idf"
            })
    void aStoredTextGetsTheListOfTheJoin(String options) throws IOException {
        nights.texts.putAll(Fixtures.randomTexts(3, 150));
        nights.texts.put("copy", nights.texts.get("d1"));
        nights.configure("partition-bytes = 3000\ntop-k = 5\n" + options);
        nights.run().succeeded();
        assertThat(Fixtures.files(nights.latest())).contains("state/part-00002.documents");
        List<List<String>> rows = Fixtures.table(nights.latest().resolve("neighbors"));
        NeighborIndex index = open();
        nights.texts.entrySet().parallelStream()
                .forEach(query -> assertThat(index.neighbors(query.getValue(), 6).stream()
                                .filter(found -> !found.id().equals(query.getKey()))
                                .limit(5))
                        .containsExactlyElementsOf(rows.stream()
                                .filter(row -> row.get(0).equals(query.getKey()))
                                .map(row -> new Neighbor(row.get(1), Double.parseDouble(row.get(3))))
                                .toList()));
    }

    @Test
    void aNewTextIsScoredUnderTheStoredStatistics() throws IOException {
        nights.texts.clear();
        nights.texts.putAll(Map.of("a", "fox hen", "b", "fox owl", "c", "elk", "d", "elk"));
        nights.configure("weighting = tfidf");
        nights.run().succeeded();
        // The query is (fox ln 2, hen ln 4), as a is; b is (fox ln 2, owl ln 4). The unseen word has no coordinate.
        assertThat(open().neighbors("<b>Hen</b> fox unseen", 10))
                .containsExactly(new Neighbor("a", 1), new Neighbor("b", 0.2));
        assertThat(open().neighbors("elk", 1)).containsExactly(new Neighbor("c", 1));
        assertThat(open().neighbors("unseen", 3)).isEmpty();
    }

    @Test
    void theStopListIsTheRunsOwn() throws IOException {
        Path list = Fixtures.write(nights.home.resolve("stop.txt"), "FOX1\n");
        nights.configure("stop-words = stop.txt\nweighting = bm25");
        nights.run().succeeded();
        Files.delete(list);
        assertThat(open().neighbors("fox1 hen2", 5)).hasSize(4).isEqualTo(open().neighbors("hen2", 5));
    }

    @Test
    void ofTwoInputsItSearchesTheCorpus() throws IOException {
        Fixtures.write(nights.home.resolve("other.jsonl"), Fixtures.jsonLines(Map.of("x", "fox1 owl3", "y", "hen9")));
        nights.configure("against = other.jsonl");
        nights.run().succeeded();
        assertThat(open().neighbors("fox1", 10)).extracting(Neighbor::id).containsExactly("x");
    }

    @Test
    void aRunThatIsTooLargeOldOrDamagedIsRefused() throws IOException {
        nights.run().succeeded();
        assertThatThrownBy(() -> NeighborIndex.open(nights.output.toString(), 1000))
                .hasMessageContaining("more memory");
        assertThatThrownBy(() -> NeighborIndex.open("src/test/resources/format-1"))
                .hasMessageContaining("with this version");
        Files.write(nights.latest().resolve("state/part-00000.documents"), new byte[] {1, 2, 3});
        assertThatThrownBy(this::open).hasMessageContaining("part-00000.documents cannot be read");
    }
}
