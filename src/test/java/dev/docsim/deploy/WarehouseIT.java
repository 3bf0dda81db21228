package dev.docsim.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.nightly.Nights;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real Delta, Iceberg and Hive tables, which Spark's own spark-sql writes and reads. */
class WarehouseIT {
    private static final String ROWS =
            "VALUES (1, 'red fox'), (2, 'red hen'), (3, 'old fox'), (4, 'blue owl') AS t(id, text)";

    private final Path home = Fixtures.scratch();
    private final List<Object> spark = createSparkOptions(home);

    /** The connectors, a Hive metastore and the Iceberg catalog {@code lake}, all stored in {@code home}. */
    static List<Object> createSparkOptions(Path home) {
        return List.of(
                "--jars", Program.tool("connectors") + "/*",
                "--conf", "spark.ui.enabled=false",
                "--conf", "spark.sql.shuffle.partitions=2",
                "--conf", "spark.databricks.delta.snapshotPartitions=1",
                "--conf", "spark.sql.warehouse.dir=" + home.resolve("warehouse"),
                "--conf",
                        "spark.hadoop.javax.jdo.option.ConnectionURL=jdbc:derby:" + home.resolve("metastore")
                                + ";create=true",
                "--conf", "spark.sql.catalog.lake=org.apache.iceberg.spark.SparkCatalog",
                "--conf", "spark.sql.catalog.lake.type=hadoop",
                "--conf", "spark.sql.catalog.lake.warehouse=" + home.resolve("lake"));
    }

    private String sql(String... statements) {
        return Program.spark(
                        "4.1",
                        "spark-sql",
                        spark,
                        "--driver-java-options",
                        "-XX:TieredStopAtLevel=1",
                        "--conf",
                        "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
                        "--conf",
                        "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
                        "-e",
                        String.join(";", statements))
                .finish()
                .succeeded()
                .out();
    }

    private Run docsim(Object... arguments) {
        return Program.submit("4.1", spark, arguments).finish();
    }

    @ParameterizedTest
    @CsvSource({"delta, texts, warehouse/texts", "iceberg, lake.db.texts, lake/db/texts"})
    void aFolderGivesItsCurrentRowsEveryNight(String format, String table, String folder) {
        Path job = Fixtures.write(
                home.resolve("job.conf"),
                "command = neighbors\noutput = out\nformat = csv\nterms = words\ninput = " + folder);
        sql(
                "CREATE TABLE " + table + " USING " + format + " AS SELECT * FROM " + ROWS,
                "DELETE FROM " + table + " WHERE id = 3");
        docsim("run", job).succeeded();
        assertThat(pairs()).containsExactly("1 2", "2 1");

        sql(
                "UPDATE " + table + " SET text = 'blue hen' WHERE id = 2",
                "CREATE TABLE " + table + "_out USING " + format + " AS SELECT 1 AS old");
        assertThat(docsim("run", job).succeeded().err()).contains("0 added, 1 changed, 0 removed, 1 analyzed");
        assertThat(pairs()).containsExactly("2 4", "4 2");

        docsim("neighbors", "table:" + table, "--terms", "words", "--output", "table:" + table + "_out", "--overwrite")
                .succeeded();
        assertThat(sql("SELECT id + neighbor, typeof(id) FROM " + table + "_out"))
                .endsWith("6\tint\n6\tint\n");
    }

    private List<String> pairs() {
        return Fixtures.table(Nights.latest(home.resolve("out")).resolve("neighbors")).stream()
                .map(row -> row.get(0) + " " + row.get(1))
                .toList();
    }

    @Test
    void aTableOutlivesTheRunThatWroteIt() {
        docsim("neighbors", "sql:SELECT * FROM " + ROWS, "--terms", "words", "--output", "table:related")
                .succeeded();
        docsim(
                        "neighbors",
                        "sql:SELECT * FROM " + ROWS,
                        "--terms",
                        "words",
                        "--measure",
                        "cosine,jaccard",
                        "--output",
                        "table:related",
                        "--overwrite")
                .succeeded();

        assertThat(sql("SELECT count(jaccard) FROM related")).endsWith("4\n");
    }
}
