package dev.docsim.output;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.Run;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.InputPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables without transactions, in Spark's in-memory catalog. */
class CatalogTableTest {
    private static final Path INPUT = Fixtures.file("a.csv", "id,text\na,red fox\nb,red fox\n");
    private static final String OVERWRITE_MODE = "spark.sql.sources.partitionOverwriteMode";

    private final Path scratch = Fixtures.scratch();
    private final Path location = scratch.resolve("related");
    private final SparkSession session = Run.engine().tables().session();

    private List<String> query(String statement) {
        return session.sql(statement).collectAsList().stream()
                .map(row -> row.mkString(" "))
                .toList();
    }

    private static Run overwrite(Object input) {
        return docsim("neighbors", input, PLAIN, "--output", "table:spark_catalog.lab.related", "--overwrite");
    }

    private void createTable(String clauses, String selectList) {
        query("CREATE TABLE lab.related " + clauses + " AS SELECT " + selectList);
    }

    @BeforeEach
    void createDatabase() {
        query("CREATE DATABASE lab LOCATION '" + scratch.resolve("lab") + "'");
    }

    @AfterEach
    void dropDatabase() {
        session.conf().unset(OVERWRITE_MODE);
        query("DROP DATABASE lab CASCADE");
    }

    @Test
    void aReplacedTableKeepsItsDefinitionAndNoPreviousPartition() throws IOException {
        query("CREATE TABLE lab.related (id STRING COMMENT 'the query', old INT, rank BIGINT) USING parquet "
                + "PARTITIONED BY (rank) LOCATION '" + location + "' TBLPROPERTIES (team = 'search')");
        query("INSERT INTO lab.related VALUES ('x', 1, 7)");
        Files.setPosixFilePermissions(location, PosixFilePermissions.fromString("rwx------"));
        session.conf().set(OVERWRITE_MODE, "dynamic");

        // The first run changes the columns, and the second finds them as it needs them.
        for (int runIndex = 0; runIndex < 2; runIndex++) {
            overwrite(INPUT).succeeded();

            assertThat(query("SELECT * FROM lab.related")).containsExactlyInAnyOrder("a b 1.0 1", "b a 1.0 1");
        }
        assertThat(query("SHOW CREATE TABLE lab.related").get(0))
                .contains("PARTITIONED BY (rank)", location + "'", "'team' = 'search'", "COMMENT 'the query'");
        assertThat(location.resolve("rank=7")).doesNotExist();
        assertThat(Files.getPosixFilePermissions(location)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(query("SHOW TABLES IN lab"))
                .filteredOn(row -> row.startsWith("lab"))
                .hasSize(1);
        assertThat(session.conf().get(OVERWRITE_MODE)).isEqualTo("dynamic");
    }

    @Test
    void aTableWhosePartitionColumnTheResultLacksIsRefused() {
        createTable("USING parquet PARTITIONED BY (day)", "'x' AS id, 3 AS day");

        overwrite(INPUT).refused("partitioned", "day int", "unchanged");

        assertThat(query("SELECT * FROM lab.related")).containsExactly("x 3");
    }

    @Test
    void aResultThatTheFormatCannotHoldLeavesTheTable() {
        createTable("USING text", "'x' AS value");

        overwrite(INPUT).refused("table:spark_catalog.lab.related");

        assertThat(query("SELECT * FROM lab.related")).containsExactly("x");
        assertThat(query("SHOW TABLES IN lab LIKE 'related_*'")).isEmpty();
    }

    @Test
    void aFailedOverwriteLeavesTheResultInAStagingTable() {
        createTable("USING parquet LOCATION 'fragile://" + location + "'", "'x' AS id");

        Run failed = FragileDisk.with(
                step -> {
                    if (step.startsWith("create ")) {
                        throw new IOException("injected failure");
                    }
                },
                () -> overwrite(INPUT));

        Row stagingTable = session.sql("SHOW TABLES IN lab LIKE 'related_*'").head();
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("injected failure", "lab." + stagingTable.getString(1));
        assertThat(query("SELECT * FROM lab." + stagingTable.getString(1)))
                .containsExactlyInAnyOrder("a b 1 1.0", "b a 1 1.0");
    }

    @Test
    void aTableWhoseFilesTheRunReadsIsNotReplaced() throws IOException {
        createTable("USING parquet LOCATION '" + location + "'", "'x' AS id, 'red fox' AS text");
        query("CREATE VIEW lab.by_path AS SELECT * FROM parquet.`" + location + "`");
        query("CREATE TABLE lab.same_files USING parquet LOCATION '" + location + "'");
        query("CREATE TABLE lab.by_partition (id STRING, text STRING, day INT) USING parquet PARTITIONED BY (day)");
        query("ALTER TABLE lab.by_partition ADD PARTITION (day = 1) LOCATION '" + location + "'");
        Path link = Files.createSymbolicLink(Fixtures.scratch().resolve("link"), location);

        for (Object input : List.of(
                "sql:SELECT * FROM parquet.`" + link + "`",
                "sql:WITH t AS (SELECT 1 AS id, (SELECT max(text) FROM lab.by_path) AS text) SELECT * FROM t",
                "table:lab.by_path",
                "table:lab.same_files",
                "table:lab.by_partition",
                scratch + "/rel*/*.parquet",
                scratch)) {
            overwrite(input).refused("would replace a table that " + input + " reads");
        }
        assertThat(query("SELECT * FROM lab.related")).containsExactly("x red fox");
    }

    @Test
    void aFileThatAQueryReadsIsNotReplaced() {
        String content = "{\"id\":1,\"text\":\"fox\"}";
        Path file = Fixtures.write(scratch.resolve("texts.jsonl"), content);
        String input = "sql:SELECT * FROM json.`" + file + "`";

        docsim("vectors", input, PLAIN, "--output", file, "--overwrite").refused("would replace the input");
        docsim("duplicates", input, "--kept", file, "--overwrite").refused("would replace the input");

        assertThat(file).hasContent(content);
    }

    @Test
    void aTablesLocationIsComparedWithoutItsFileSystem() throws IOException {
        Storage storage = Run.engine().storage();

        assertThat(InputPaths.overlaps(storage, "uninstalled://lake/texts", "uninstalled://lake/texts/data/"))
                .isTrue();
        assertThat(InputPaths.overlaps(storage, "uninstalled://lake/texts", "uninstalled://lake/texts2"))
                .isFalse();
        assertThat(InputPaths.overlaps(storage, "uninstalled://lake/texts", "related.csv"))
                .isFalse();
    }

    @Test
    void onlyAQueryIsExecuted() {
        createTable("USING parquet", "'x' AS id, 'red fox' AS text");

        for (String statement : List.of(
                "DROP TABLE lab.related",
                "FROM lab.related INSERT INTO lab.related SELECT *",
                "WITH t AS (SELECT 1) FROM lab.related INSERT INTO lab.related SELECT *",
                "FROM lab.related INSERT OVERWRITE DIRECTORY '" + location + "' USING csv SELECT *",
                "EXECUTE IMMEDIATE 'DROP TABLE lab.related'")) {
            docsim("vectors", "sql:" + statement).refused("is not a query");
        }
        assertThat(location).doesNotExist();
        assertThat(docsim("vectors", "sql:WITH t AS (TABLE lab.related) SELECT * FROM t;", PLAIN)
                        .column("term"))
                .containsExactlyInAnyOrder("red", "fox");
    }
}
