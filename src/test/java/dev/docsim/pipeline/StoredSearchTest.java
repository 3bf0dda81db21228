package dev.docsim.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.ml.NeighborIndex;
import dev.docsim.nightly.Nights;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredSearchTest {
    private final Nights nights = new Nights("");

    private Run search(Map<String, String> queries, Object... options) {
        return Run.docsim("neighbors", Fixtures.corpus(queries), "--against", nights.output, List.of(options));
    }

    /** The night's own join is the oracle for a stored text, and the index must agree on any text. */
    @ParameterizedTest
    @ValueSource(strings = {"measure = [spearman, cosine]", "weighting = bm25\nmin-df = 2", "lsa = 4"})
    void aQueryScoresAsTheNightDidAloneOrInABatch(String options) throws IOException {
        nights.texts.putAll(Fixtures.randomTexts(3, 120));
        nights.configure("partition-bytes = 3000\ntop-k = 4\n" + options);
        nights.run().succeeded();
        assertThat(search(nights.texts, "--top-k", 4, "--shared-ids", Fixtures.SMALL_PARTITIONS)
                        .rows())
                .isEqualTo(Fixtures.table(nights.latest().resolve("neighbors")));

        String text = "w1 w2 w2 owl11 fox1 unseen";
        List<List<String>> alone = search(Map.of("q", text)).rows();
        assertThat(search(Map.of("q", text, "r", "unseen w2 w2 owl12", "s", "")).rows())
                .containsAll(alone);
        assertThat(NeighborIndex.open(nights.output.toString()).neighbors(text, 10))
                .hasSize(10)
                .isEqualTo(alone.stream()
                        .map(row -> new NeighborIndex.Neighbor(row.get(1), Double.parseDouble(row.get(3))))
                        .toList());
    }

    @Test
    void theResultDescribesTheQueriesAndTheRunsMethod() {
        nights.configure("weighting = rsj");
        nights.run().succeeded();
        Path result = nights.home.resolve("result");
        Run run = Run.docsim(
                "neighbors",
                Fixtures.corpus(Map.of("q", "fox1")),
                "--against",
                nights.latest(),
                "--terms",
                "words",
                "-o",
                result,
                "--format",
                "csv");
        assertThat(run.succeeded().err()).contains("1 document,", "Searched 20 documents");
        assertThat(Fixtures.table(result.resolve("documents"))).containsExactly(List.of("q", "ok", "1", ""));
        assertThat(Fixtures.manifest(result).at("/options/weighting").asText()).isEqualTo("rsj");

        search(Map.of("q", "fox1"), "--weighting", "tf").refused("--weighting differs");
        search(Map.of("q", "fox1"), "--distinct", 0.9).refused("in the job");
        search(Map.of("q", "fox1"), "--keep-columns", "id").refused("has not kept the column 'id'");
        Run.docsim("neighbors", nights.input, "--against", result).refused("no stored terms");
    }

    @Test
    void labelsKeptColumnsAndCandidatesComeFromTheRun() throws IOException {
        Fixtures.write(nights.home.resolve("a.csv"), """
                id,label,title,year,text
                a,birds,Owls,2020,owl hen
                b,birds,Draft,2030,owl owl
                c,beasts,Foxes,2020,fox elk
                """);
        Fixtures.write(
                nights.job,
                "command = neighbors\ninput = a.csv\noutput = out\nkeep-columns = [year, title]\ncandidates = \"year "
                        + "< 2025\"");
        nights.run().succeeded();
        Path queries = Fixtures.file("q.csv", "id,title,text\nq,New,owl\nr,Other,elk\n");
        assertThat(Run.docsim("neighbors", queries, "--against", nights.output, "--keep-columns", "title")
                        .column("neighbor_title"))
                .containsExactly("Owls", "Foxes");
        assertThat(Run.docsim("classify", queries, "--against", nights.output).column("label"))
                .containsExactly("birds", "beasts");
        assertThat(NeighborIndex.open(nights.output.toString()).neighbors("owl", 5))
                .extracting(NeighborIndex.Neighbor::id)
                .containsExactly("a");
    }

    @Test
    void aJobAgainstAnotherJobFollowsIt() {
        Nights follower = new Nights("against = \"" + nights.output + "\"\ntop-k = 1");
        follower.texts.put("q", "elk");
        for (String id : List.of("first", "second")) {
            nights.texts.values().remove("elk");
            nights.texts.put(id, "elk");
            nights.run().succeeded();
            follower.run().succeeded();
            assertThat(Fixtures.table(follower.latest().resolve("neighbors")))
                    .contains(List.of("q", id, "1", "1.000000"));
        }
    }
}
