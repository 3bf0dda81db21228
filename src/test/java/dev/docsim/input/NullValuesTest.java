package dev.docsim.input;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.ml.Docsim;
import dev.docsim.ml.Outcome;
import dev.docsim.nightly.Nights;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A cell that is only a marker such as N/A is read like an empty cell. */
class NullValuesTest {
    private final Path texts =
            Fixtures.file("a.csv", "id,text\n1,NULL\n2, N/A \n3,#N/A\n4,NaN\n5,\\N\nNULL,null\n7,NULL fox\n8,none\n");

    private List<String> listIdsWithTerms(Object... options) {
        return docsim("vectors", texts, PLAIN, List.of(options)).column("id").stream()
                .distinct()
                .toList();
    }

    @Test
    void aMarkerIsNoTextAndTheOptionReplacesTheMarkers() {
        assertThat(listIdsWithTerms()).containsExactly("7", "8", "NULL");
        assertThat(listIdsWithTerms("--null-values", "none, NULL")).containsExactly("2", "3", "4", "5", "7", "NULL");
        assertThat(listIdsWithTerms("--null-values", "")).hasSize(8);
    }

    @Test
    void aMarkerEqualsAnEmptyCellInEveryRole() {
        String rows =
                "id,text,text_b,label,votes\na,red fox,@,x,9\nb,red fox,fox,y,100\nc,red fox,hen,@,@\nd,red fox,@,x,\n";
        Path marked = Fixtures.file("a.csv", rows.replace("@", "N/A"));
        Path empty = Fixtures.file("a.csv", rows.replace("@", ""));
        for (List<String> arguments : List.of(
                List.of("duplicates", "--prefer", "votes desc"),
                List.of("neighbors", "--candidates", "votes > 10 or votes is null"),
                List.of("neighbors", "--same", "votes"),
                List.of("vectors", "--text-column", "text:2,text_b"))) {
            assertThat(docsim(arguments, marked).rows())
                    .isNotEmpty()
                    .isEqualTo(docsim(arguments, empty).rows());
        }
        assertThat(docsim("score", marked, "--text-column", "text_b,text_b").column("alignment"))
                .containsExactly("", "1.000000", "1.000000", "");
        docsim("classify", empty, "--against", marked).refused("label");
    }

    @Test
    void aJobAndTheLibraryTakeAnEmptyList() {
        Nights job = new Nights("null-values = []");
        job.texts.put("marker", "NaN");
        job.run().succeeded();
        assertThat(job.counts("empty")).containsExactly(0);
        assertThat(Fixtures.manifest(job.latest())
                        .get("options")
                        .get("null-values")
                        .asText())
                .isEmpty();
        try (Outcome outcome = Docsim.run("vectors", Map.of("input", job.input, "nullValues", List.of()))) {
            assertThat(outcome.counts()).containsEntry("empty", 0L);
        }
    }
}
