package dev.docsim.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The example project, built apart against the installed artifact, and the PySpark example. */
class LibraryIT {
    private static final Path EXAMPLE = Path.of("src/test/library").toAbsolutePath();
    private static final Path PROJECT = Fixtures.scratch();

    @BeforeAll
    static void installAndBuild() throws IOException {
        Path pom = Path.of("pom.xml").toAbsolutePath();
        try (Stream<Path> built = Files.list(Program.JAR.getParent())) {
            Path jar = built.filter(file -> file.getFileName().toString().matches("docsim-[\\d.]+\\.jar"))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            maven("-f", pom, "install:install-file", "-Dfile=" + jar, "-DpomFile=" + pom);
        }
        Fixtures.files(EXAMPLE)
                .forEach(file -> Fixtures.write(PROJECT.resolve(file), Fixtures.read(EXAMPLE.resolve(file))));
        maven(
                "-f",
                PROJECT,
                "package",
                "dependency:build-classpath",
                "-DincludeScope=runtime",
                "-Dmdep.outputFile=target/class-path");
    }

    private static void maven(Object... arguments) {
        Run run = new Program(Map.of(), "mvn", "-B", "-q", List.of(arguments)).finish();
        assertThat(run.status()).as(run.out()).isZero();
    }

    @Test
    void twoStringsNeedNoSpark() {
        String classPath =
                PROJECT.resolve("target/classes") + ":" + Fixtures.read(PROJECT.resolve("target/class-path"));
        assertThat(classPath).doesNotContain("/spark-", "/hadoop-", "/scala-");
        String out = new Program(Map.of(), "java", "-cp", classPath, "example.TwoStrings")
                .finish()
                .succeeded()
                .out();
        // Of 5 documents, 3 have "ferry", 2 "late" and 3 "leave".
        double shared = Math.pow(Math.log(2), 2) + Math.pow(Math.log(3), 2);
        double cosine = Math.sqrt(shared / (shared + Math.pow(Math.log(2), 2)));
        assertThat(out)
                .contains(
                        "cosine=OptionalDouble[" + DenseOracle.round(cosine).doubleValue(),
                        "jaccard=OptionalDouble[0.666667]")
                .containsPattern("\n(0\\.9\\d*|1\\.0)\n");
    }

    @ParameterizedTest
    @CsvSource({"4.0, 'local[2]'", "4.1, 'local-cluster[1,2,1024]'"})
    void aPipelineIsSavedLoadedAndJoined(String version, String master) {
        Path archive = Fixtures.corpus(Map.of(
                "a", "The night ferry leaves the quay", "b", "The night ferry leaves late", "c", "Bread needs yeast"));
        Path arrivals = Fixtures.corpus(Map.of("x", "Bread needs yeast"));
        Run run = Program.spark(
                        version,
                        "spark-submit",
                        "--master",
                        master,
                        "--conf",
                        "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                        "--conf",
                        "spark.sql.shuffle.partitions=4",
                        "--conf",
                        "spark.ui.enabled=false",
                        "--jars",
                        Program.JAR,
                        "--class",
                        "example.SparkProgram",
                        PROJECT.resolve("target/example-1.jar"),
                        archive,
                        arrivals,
                        Fixtures.scratch().resolve("model"))
                .finish()
                .succeeded();
        assertThat(run.out().replace(" ", ""))
                .contains("|id|neighbor|rank|cosine|spearman|", "|x|c|1|1.0|1.0|", "|a|b|0.")
                .doesNotContain("|a|c|");
    }

    @Test
    void pySparkCallsTheJoin() {
        Run run = new Program(
                        Program.sparkEnvironment(
                                "4.1",
                                Map.of(
                                        "PYSPARK_PYTHON",
                                        Program.tool("spark-4.1/bin/python").toString())),
                        Program.sparkHome("4.1").resolve("bin/spark-submit"),
                        "--conf",
                        "spark.ui.enabled=false",
                        "--jars",
                        Program.JAR,
                        EXAMPLE.resolve("neighbors.py"))
                .finish()
                .succeeded();
        String cosine = DenseOracle.round(0.81 / Math.sqrt(0.91 * 0.77)).toPlainString();
        assertThat(run.out().replace(" ", ""))
                .contains("|1|2|1|" + cosine + "|", "|2|1|1|" + cosine + "|")
                .doesNotContain("|3|");
    }
}
