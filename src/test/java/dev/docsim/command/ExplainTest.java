package dev.docsim.command;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainTest {
    private static double sum(Run run) {
        return run.column("contribution").stream()
                .mapToDouble(Double::parseDouble)
                .sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cosine", "pearson", "spearman", "jaccard"})
    void theContributionsAddUpToTheScore(String measure) {
        Map<String, String> texts =
                Map.of("a", "red fox fox runs far", "b", "red fox sits", "c", "red hen runs home", "d", "owl");
        DenseOracle oracle = new DenseOracle(texts, "log-tfidf");
        for (String other : List.of("b", "d")) {
            Run run = docsim("explain", Fixtures.corpus(texts), "a", other, PLAIN, "--measure", measure);
            assertThat(sum(run)).isCloseTo(Double.parseDouble(oracle.cell(measure, "a", other)), within(1e-6));
            List<String> terms = new ArrayList<>(other.equals("b") ? List.of("fox", "red") : List.of());
            terms.addAll(measure.contains("ear") ? List.of("(mean)") : List.of());
            assertThat(run.column("term")).isEqualTo(terms);
        }
    }

    @Test
    void withLsaTheTopicsHaveARow() {
        List<String> best =
                docsim("neighbors", Fixtures.SAMPLE, "--lsa", 5).rows().get(0);
        Run run = docsim("explain", Fixtures.SAMPLE, best.get(0), best.get(1), "--lsa", 5);
        assertThat(run.column("kind")).endsWith("lsa");
        assertThat(sum(run)).isCloseTo(Double.parseDouble(best.get(3)), within(1e-6));
    }

    @Test
    void anUnknownOrEmptyDocumentIsNamed() {
        Path corpus = Fixtures.corpus(Map.of("a", "fox", "b", ""));
        docsim("explain", corpus, "a", "z").refused("no document with the id 'z'");
        docsim("explain", corpus, "a", "b").refused("'b' has no scores");
    }
}
