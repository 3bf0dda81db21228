package dev.docsim.cli;

import static dev.docsim.Fixtures.SAMPLE;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The summary says what a user could not tell from the rows. */
class NotesTest {
    @Test
    void whyIdenticalTextsHaveNoScore() {
        Run run = docsim("score", Fixtures.file("a.csv", "text_a,text_b\nred fox,red fox\n"), "--weighting", "tfidf");

        assertThat(run.column("cosine")).containsExactly("");
        assertThat(run.err()).contains("--weighting tfidf, a term that every document has weighs nothing", "log-tfidf");
    }

    @ParameterizedTest
    @CsvSource({
        "neighbors --k1 2 --b 0.5 --np-filter 1 --seed 3 --lsa-weight 0.5, '--b, --k1, --lsa-weight, --np-filter, "
                + "--seed'",
        "neighbors --weighting tw-idf --k1 2 --b 0.5, --k1",
        "matrix --measure jaccard --weighting bm25, --weighting",
        "neighbors --shared-ids --delimiter ; --text-column body, '--delimiter, --shared-ids, --text-column'",
        "vectors --measure jaccard --weighting bm25 --k1 2 --lsa 0, '--lsa, --measure'",
        "'duplicates --measure cosine,jaccard', each --measure after the first",
        "matrix --square --keep-columns label, --keep-columns",
        "neighbors --overwrite, --overwrite",
        "cluster --clusters 2 --seed 3 --weighting bm25 --k1 2, ",
        "neighbors --lsa 3 --seed 3 --lsa-weight 0.5 --encoding UTF-8, "
    })
    void optionsThatHadNoEffect(String command, @Nullable String unused) {
        String summary = docsim(List.of(command.split(" ")), SAMPLE).succeeded().err();

        assertThat(summary.lines().filter(line -> line.startsWith("No effect")))
                .containsExactlyElementsOf(
                        unused == null ? List.of() : List.of("No effect on this result: " + unused + "."));
    }
}
