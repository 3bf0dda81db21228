package dev.docsim.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextScorerTest {
    @ParameterizedTest
    @ValueSource(strings = {"weighting=bm25", "weighting=term-depth", "weighting=tw-idf", "min-df=2", "max-df=0.5"})
    void itGivesWhatTheCommandGives(String option) {
        Map<String, String> options = new HashMap<>(Map.of(
                "terms",
                "words",
                "word-similarity",
                "pmi",
                "measure",
                "spearman,bidirectional,cosine,pearson,jaccard"));
        options.put(option.split("=")[0], option.split("=")[1]);
        Map<String, String> corpus = Fixtures.randomTexts(7, 25);
        TextScorer scorer = new TextScorer(corpus.values(), options);
        String known = List.copyOf(corpus.values()).get(3);
        for (List<String> pair : List.of(
                List.of("w1 w2 new new only", "w2 w3 new"),
                List.of(known, "w1 every"),
                List.of("w1 new", "w1 new"),
                List.of("w1", "!"))) {
            List<String> row = Run.docsim(
                            "score",
                            Fixtures.file("pair.csv", "text_a,text_b\n" + String.join(",", pair) + "\n"),
                            "--corpus",
                            Fixtures.corpus(corpus),
                            options.entrySet().stream().map(each -> "--" + each).toList())
                    .rows()
                    .get(0);
            assertThat(scorer.scores(pair.get(0), pair.get(1)).values())
                    .containsExactlyElementsOf(row.stream()
                            .skip(2)
                            .map(cell -> cell.isEmpty()
                                    ? OptionalDouble.empty()
                                    : OptionalDouble.of(Double.parseDouble(cell)))
                            .toList());
        }
    }

    @Test
    void withoutACorpusItAligns() {
        assertThat(new TextScorer(List.of()).scores("a car", "an automobile")).containsOnlyKeys("alignment");
        assertThat(new TextScorer(List.of()).score("car", "automobile")).hasValue(1);
        assertThat(new TextScorer(List.of("a car")).scores("car", "automobile"))
                .isEqualTo(Map.of("cosine", OptionalDouble.of(0)));
    }

    @Test
    void aStopListIsReadAsTheCommandReadsIt() {
        String list = Fixtures.file("stop.txt", "\uFEFFfox, hen\r\nowl").toString();
        TextScorer scorer =
                new TextScorer(List.of(), Map.of("terms", "words", "measure", "jaccard", "stop-words", list));
        assertThat(scorer.score("fox hen owl cat", "cat dog")).hasValue(0.5);
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> new TextScorer(List.of(), Map.of("measures", "cosine")))
                .hasMessageContaining("Did you mean 'measure'?");
        assertThatThrownBy(() -> new TextScorer(List.of(), Map.of("preset", "topics")))
                .hasMessageContaining("LSA needs Spark");
    }
}
