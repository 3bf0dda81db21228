package dev.docsim.ml;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.UserError;
import dev.docsim.command.Commands;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class DocsimTest {
    private static final Map<String, String> TEXTS = Fixtures.randomTexts(4, 60);
    private static final String TYPED = """
            SELECT * FROM VALUES
            (7, 'red fox', array('a', 'b'), date'2026-01-02', 1.5BD, named_struct('body', 'red fox')),
            (10, 'red hen', array(), null, null, named_struct('body', 'red hen'))
            AS t(id, text, tags, day, price, page)""";

    @Test
    void everyCommandIsACall() {
        assertThat(Docsim.class.getMethods())
                .extracting(Method::getName)
                .containsAll(
                        Commands.ALL.stream().map(command -> command.name()).toList());
    }

    @Test
    void theRowsAreTheCommandLinesAndOnlyTheyStayCached() {
        Dataset<Row> texts = Frames.texts(TEXTS).repartition(3);
        List<List<String>> printed = docsim(
                        "neighbors", Fixtures.corpus(TEXTS), "--top-k", 3, "--measure", "cosine,jaccard")
                .rows();
        List<Integer> before =
                List.copyOf(Run.engine().spark().getPersistentRDDs().keySet());

        Dataset<Row> found =
                Docsim.neighbors(texts, Map.of("topK", 3, "measure", List.of("cosine", "jaccard"), "against", texts));

        assertThat(Frames.printed(found)).isEqualTo(printed);
        assertThat(Run.engine().spark().getPersistentRDDs().keySet())
                .filteredOn(id -> !before.contains(id))
                .hasSize(1);
    }

    @Test
    void idsAndKeptColumnsKeepTheirTypes() {
        Dataset<Row> table = Frames.spark().sql(TYPED);

        Dataset<Row> found =
                Docsim.neighbors(table, Map.of("text_column", "page.body", "keep-columns", "tags,day,price"));

        assertThat(found.select("neighbor", "neighbor_tags", "neighbor_day", "neighbor_price")
                        .collectAsList())
                .isEqualTo(table.select("id", "tags", "day", "price").collectAsList());
    }

    @Test
    void errorsSpellOptionsAsTheCallerDid() {
        Dataset<Row> table = Frames.spark().sql(TYPED);
        for (String name : List.of("topK", "top_k", "top-k")) {
            assertThatThrownBy(() -> Docsim.neighbors(table, Map.of(name, 0)))
                    .isInstanceOf(UserError.class)
                    .hasMessageStartingWith(name + " must be");
        }
        assertThatThrownBy(() -> Docsim.vectors(table.drop("text"), Map.of())).hasMessageEndingWith("with textColumn.");
        assertThatThrownBy(() -> Docsim.vectors(table.union(table), Map.of()))
                .isInstanceOf(UserError.class)
                .hasMessageEndingWith("with idColumn.");
        assertThatThrownBy(() -> Docsim.matrix(table, Map.of("minScor", 1)))
                .hasMessageContaining("Did you mean minScore?");
        assertThatThrownBy(() -> Docsim.match(table, Map.of())).hasMessageContaining("needs the option against");
    }

    @Test
    void tablesAndQueriesAreInputsAndATableIsAnOutput() {
        String source = "texts_" + System.nanoTime();
        String target = "table:" + source + "_related";
        Frames.texts(TEXTS).write().saveAsTable(source);
        List<List<String>> expected =
                docsim("neighbors", Fixtures.corpus(TEXTS)).rows();

        docsim("vectors", "sql:" + TYPED, "--output", target).succeeded();
        docsim("neighbors", "table:" + source, "--output", target).refused("exists", "--overwrite");
        docsim("neighbors", "table:" + source, "--output", target, "--overwrite")
                .succeeded();

        assertThat(Frames.printed(Frames.spark().table(source + "_related")))
                .containsExactlyInAnyOrderElementsOf(expected);
        docsim(
                        "vectors",
                        "sql:SELECT 'x' AS text WHERE EXISTS (SELECT * FROM " + source + ")",
                        "-o",
                        "table:default." + source,
                        "--overwrite")
                .refused("would replace");
        docsim("vectors", "sql:DROP TABLE " + source).refused("is not a query");
        docsim("vectors", "table:absent").refused("table:absent", "cannot be found");
        assertThat(Frames.spark().table(source).count()).isEqualTo(TEXTS.size());
    }
}
