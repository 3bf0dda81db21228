package dev.docsim.input.file;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;

class StreamingSinksTest {
    private final Path sink = Fixtures.scratch().resolve("sink");

    private void writePart(String id) {
        Fixtures.write(sink.resolve("part-" + id + ".csv"), "id,text\n" + id + ",fox\n");
    }

    private void writeBatch(String name, String... ids) {
        Fixtures.write(
                sink.resolve("_spark_metadata/" + name),
                Stream.of(ids)
                        .map(id -> "\n{\"path\":\"hdfs://moved/part-" + id + ".csv\",\"action\":\"add\"}")
                        .collect(Collectors.joining("", "v1", "")));
    }

    @Test
    void theRowsAreThoseThatSparkReads() throws Exception {
        Path source = Fixtures.file("0.json", "{\"id\": \"a\", \"text\": \"fox\", \"day\": 1}");
        SparkSession session = Run.engine().tables().session();
        session.readStream()
                .schema("id STRING, text STRING, day INT")
                .json(source.getParent().toString())
                .writeStream()
                .partitionBy("day")
                .option("checkpointLocation", Fixtures.scratch().toString())
                .trigger(Trigger.AvailableNow())
                .start(sink.toString())
                .awaitTermination();
        Path orphan = Fixtures.scratch().resolve("orphan");
        session.sql("SELECT 'b' AS id, 'hen' AS text").write().parquet(orphan.toString());
        for (String name : Fixtures.files(orphan)) {
            if (name.startsWith("part-")) {
                Files.move(orphan.resolve(name), sink.resolve("day=1/" + name));
            }
        }
        List<String> expectedIds = session.read()
                .parquet(sink.toString())
                .select("id")
                .as(Encoders.STRING())
                .collectAsList();

        for (String suffix : List.of("", "/day=1", "/*/*.parquet")) {
            Run run = docsim("vectors", sink + suffix, PLAIN);

            assertThat(run.column("id")).isEqualTo(expectedIds).containsExactly("a");
            assertThat(run.err()).contains("Ignored 1 file", "_spark_metadata");
        }
    }

    @Test
    void theLastCompactBatchAndAllLaterOnesCount() {
        List.of("a", "b", "c", "expired", "uncommitted").forEach(this::writePart);
        writeBatch("8", "expired");
        writeBatch("9.compact", "a", "b");
        writeBatch("10", "c");
        writeBatch(".11.tmp", "uncommitted");

        assertThat(docsim("vectors", sink, PLAIN).column("id")).containsExactly("a", "b", "c");
    }

    @Test
    void anIncompleteSinkIsRefused() throws IOException {
        writePart("a");
        Files.createDirectory(sink.resolve("_spark_metadata"));
        docsim("vectors", sink).refused("has no file", "committed");
        writeBatch("1", "a", "b");
        docsim("vectors", sink).refused("_spark_metadata", "lacks batch 0");
        writeBatch("0");
        docsim("vectors", sink).refused("missing file part-b.csv");
        Fixtures.write(sink.resolve("_spark_metadata/0"), "v2");
        docsim("vectors", sink).refused("_spark_metadata/0", "version");
    }
}
