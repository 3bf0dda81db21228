package dev.docsim.command;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.nightly.Nights;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class ColumnWeightsTest {
    private final Path table = Fixtures.file("a.csv", "id,title,body\na,fox,fox hen hen\nb,hen,owl\nc,,elk owl\n");

    @Test
    void eachColumnIsScaledToItsWeightAndTheyAreAdded() {
        // ln((N+1)/df) is ln 4 for fox, which only a has, and ln 2 for hen.
        double fox = Math.log(4);
        double hen = (1 + Math.log(2)) * Math.log(2);
        Run run = docsim("vectors", table, Fixtures.PLAIN, "--text-column", "title:2.5,body");
        assertThat(run.column("term")).containsExactly("fox", "hen", "hen", "owl", "elk", "owl");
        assertThat(run.column("count")).startsWith("2", "2");
        assertThat(run.column("weight").stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .containsExactly(
                        new double[] {
                            2.5 + fox / Math.hypot(fox, hen),
                            hen / Math.hypot(fox, hen),
                            2.5,
                            1,
                            2 / Math.sqrt(5),
                            1 / Math.sqrt(5)
                        },
                        Offset.offset(1e-6));
    }

    @Test
    void aJobFollowsAChangeOfWeights() {
        Nights nights = new Nights("");
        for (String columns : List.of("title:2,body", "title,body:3", "title,body")) {
            Fixtures.write(
                    nights.job,
                    "command = neighbors\noutput = out\nformat = csv\nterms = words\nmeasure = spearman\n"
                            + "input = \"%s\"\ntext-column = \"%s\"".formatted(table, columns));
            nights.run().succeeded();
            assertThat(Fixtures.table(nights.latest().resolve("neighbors")))
                    .isEqualTo(docsim(
                                    "neighbors",
                                    table,
                                    "--terms",
                                    "words",
                                    "--measure",
                                    "spearman",
                                    "--text-column",
                                    columns)
                            .rows());
        }
    }

    @Test
    void aWrongWeightIsRefused() {
        docsim("vectors", table, "--text-column", "title:0,body").refused("--text-column must be", "title:2,body");
        docsim("score", table, "--text-column", "title:2,body").refused("without weights");
    }
}
