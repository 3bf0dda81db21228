package dev.docsim.input;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The row numbers of a table or a query are unstable, and so cannot be ids in a result. */
class StableIdsTest {
    private static final String QUERY =
            "sql:SELECT * FROM VALUES ('k', 'red fox', 'x'), ('l', 'brown hen', 'y') t(key, text, label)";

    private final Path file = Fixtures.file("a.csv", "text\nred fox\n");

    @Test
    void aResultWithIdsNeedsAnIdColumn() {
        docsim("neighbors", QUERY).refused("no column 'id'", "--id-column", "key, text, label");
        docsim("match", file, "--against", QUERY).refused("--against-id-column");
        assertThat(docsim("matrix", QUERY, "--id-column", "key").column("id_b")).containsExactly("l");
    }

    @Test
    void aResultWithoutThoseIdsNeedsNone() {
        assertThat(docsim("classify", file, "--against", QUERY).column("label")).containsExactly("x");
        assertThat(docsim("score", Fixtures.file("a.csv", "text_a,text_b\nfox,fox\n"), "--corpus", QUERY)
                        .rows())
                .hasSize(1);
        docsim("evaluate", QUERY + ", range(6) r(copy)").succeeded();
    }
}
