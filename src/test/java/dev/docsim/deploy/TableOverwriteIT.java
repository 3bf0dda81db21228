package dev.docsim.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code --overwrite} and {@code sql:} may change in real Delta, Iceberg, Hive and JDBC tables. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TableOverwriteIT {
    private static final Path INPUT = Fixtures.file("a.csv", "id,text\na,red fox\nb,red fox\n");
    private static final List<String> EXPECTED_ROWS = List.of("a b 1 1.0", "b a 1 1.0");

    private final Path home = Fixtures.scratch();
    private final Path requests = Fixtures.scratch();
    private final Program server = Program.spark(
            "4.1",
            "spark-submit",
            WarehouseIT.createSparkOptions(home),
            List.of(
                            "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension,"
                                    + "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
                            "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
                            "spark.sql.catalog.lake.table-default.team=default",
                            "spark.sql.catalog.derby=" + JDBCTableCatalog.class.getName(),
                            "spark.sql.catalog.derby.url=jdbc:derby:memory:results;create=true",
                            "spark.sql.sources.partitionOverwriteMode=dynamic")
                    .stream()
                    .map(setting -> List.of("--conf", setting))
                    .toList(),
            List.of("--driver-java-options", "-XX:TieredStopAtLevel=1"),
            List.of("--driver-class-path", Program.TEST_CLASSES + ":" + Program.JAR),
            List.of("--class", SparkCommandServer.class.getName(), Program.JAR, requests));
    private int requestCount;

    @AfterAll
    void stopServer() {
        server.close();
    }

    private Run send(Object... lines) {
        String prefix = requests + "/" + requestCount++;
        try {
            SparkCommandServer.writeAtomically(
                    Path.of(prefix + ".request"), Run.flatten(List.of(lines)).collect(Collectors.joining("\n")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.await("the response " + prefix, () -> Files.exists(Path.of(prefix + ".status")));
        return new Run(
                Integer.parseInt(Fixtures.read(Path.of(prefix + ".status"))),
                Fixtures.read(Path.of(prefix + ".out")),
                Fixtures.read(Path.of(prefix + ".err")));
    }

    private List<String> query(String statement) {
        return send(SparkCommandServer.SQL, statement).succeeded().out().lines().toList();
    }

    private Run overwrite(Object input, String table) {
        return send("neighbors", input, Fixtures.PLAIN, "--output", "table:" + table, "--overwrite");
    }

    private void assertHasResult(String table) {
        assertThat(query("SELECT id, neighbor, rank, cosine FROM " + table))
                .containsExactlyInAnyOrderElementsOf(EXPECTED_ROWS);
    }

    /** The lines of DESCRIBE that an overwrite must not change. The columns come first. */
    private List<String> describeDefinition(String table) {
        return query("DESCRIBE TABLE EXTENDED " + table).stream()
                .dropWhile(line -> !line.startsWith("#"))
                .filter(line -> !line.startsWith("Statistics") && !line.startsWith("_partition"))
                .map(line -> line.replaceAll("(current-snapshot-id|transient_lastDdlTime)=\\d+", ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spark_catalog.default.by_delta   | delta   | rank                            | warehouse/elsewhere/delta
            lake.db.by_iceberg               | iceberg | rank, bucket(4, id), truncate(2, neighbor) | lake/db/by_iceberg
            spark_catalog.default.by_parquet | parquet | rank                            | warehouse/elsewhere/parquet
            """)
    void aReplacedTableKeepsItsDefinition(String table, String format, String partitioning, String directory) {
        query("CREATE TABLE " + table + " (id STRING COMMENT 'the query', neighbor STRING, old DOUBLE, rank BIGINT) "
                + "USING " + format + " PARTITIONED BY (" + partitioning + ") COMMENT 'related' "
                + "TBLPROPERTIES (team = 'search')"
                + (format.equals("iceberg") ? "" : " LOCATION '" + home.resolve(directory) + "'"));
        query("INSERT INTO " + table + " VALUES ('x', 'y', 1, 7)");
        List<String> definition = describeDefinition(table);
        assertThat(String.join("\n", definition)).contains("team=search", directory);

        // The first run changes the columns, and the second replaces only rows.
        for (int runIndex = 0; runIndex < 2; runIndex++) {
            overwrite(INPUT, table).succeeded();

            assertHasResult(table);
            assertThat(describeDefinition(table)).isEqualTo(definition);
            query("INSERT INTO " + table + " (id, neighbor, rank, cosine) VALUES ('x', 'y', 7, 0)");
        }
        assertThat(query("DESCRIBE TABLE " + table))
                .contains("id string the query")
                .noneMatch(line -> line.startsWith("old"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            by_day         | USING delta PARTITIONED BY (day)           | by day int
            lake.db.by_day | USING iceberg PARTITIONED BY (day)         | by day int
            clustered      | USING delta CLUSTER BY (id)                | clustering
            retyped        | USING parquet                              | types incompatible
            hive_by_day    | STORED AS TEXTFILE PARTITIONED BY (day)    | partitioned Hive table
            """)
    void aTableThatCannotKeepItsDefinitionIsRefused(String table, String clauses, String reason) {
        query("CREATE TABLE " + table + " (id STRING, tags ARRAY<INT>, day INT) " + clauses);
        List<String> description = query("DESCRIBE TABLE EXTENDED " + table);

        overwrite(INPUT, table).refused(reason, "unchanged");

        assertThat(query("DESCRIBE TABLE EXTENDED " + table)).isEqualTo(description);
    }

    @Test
    void aHiveTableKeepsItsFormat() {
        query("CREATE TABLE by_hive STORED AS ORC TBLPROPERTIES (team = 'search') AS SELECT 'x' AS id");

        overwrite(INPUT, "by_hive").succeeded();

        assertHasResult("by_hive");
        assertThat(String.join("\n", describeDefinition("by_hive"))).contains("OrcSerde", "team=search");
        assertThat(query("SHOW TABLES LIKE 'by_hive*'")).hasSize(1);
    }

    @Test
    void aJdbcTableIsOverwrittenInPlace() {
        query("CREATE TABLE derby.APP.related (id STRING, neighbor STRING, rank BIGINT, cosine DOUBLE)");
        query("INSERT INTO derby.APP.related VALUES ('x', 'y', 7, 0)");

        overwrite(INPUT, "derby.APP.related").succeeded();

        assertHasResult("derby.APP.related");
        assertThat(query("SHOW TABLES IN derby.APP")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta", "iceberg"})
    void anInputNeverChangesATable(String format) {
        String table = format.equals("delta") ? "texts" : "lake.db.texts";
        Path directory = home.resolve(format.equals("delta") ? "warehouse/texts" : "lake/db/texts");
        query("CREATE TABLE " + table + " USING " + format + " AS SELECT 'a' AS id, 'red fox' AS text");

        for (String statement : List.of(
                "DELETE FROM %s",
                "DROP TABLE %s",
                "UPDATE %s SET text = ''",
                "FROM %s INSERT INTO %s SELECT *",
                "MERGE INTO %s t USING %s s ON t.id = s.id WHEN MATCHED THEN DELETE",
                "ALTER TABLE %s WRITE ORDERED BY id",
                "CALL lake.system.expire_snapshots('%s')",
                "VACUUM %s")) {
            send("vectors", "sql:" + statement.replace("%s", table)).refused("is not a query");
        }
        String pathQuery = format.equals("delta")
                ? "sql:SELECT * FROM delta.`" + directory + "`"
                : "sql:SELECT * FROM parquet.`" + directory + "/data`";
        for (Object input : List.of(pathQuery, directory)) {
            overwrite(input, table).refused("would replace a table");
        }

        assertThat(send(
                                "vectors",
                                "sql:SELECT * FROM " + table + " VERSION AS OF "
                                        + (format.equals("delta") ? "0" : "'main'"),
                                Fixtures.PLAIN)
                        .column("term"))
                .containsExactlyInAnyOrder("red", "fox");
        assertThat(query("SELECT * FROM " + table)).containsExactly("a red fox");
    }
}
