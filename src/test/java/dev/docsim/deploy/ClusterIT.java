package dev.docsim.deploy;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.Tripwire;
import dev.docsim.incremental.Changing;
import dev.docsim.nightly.Nights;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A standalone master and two workers, with Kryo on. */
class ClusterIT {
    private static final String SPARK = "4.1";
    private static final List<Program> DAEMONS = new ArrayList<>();
    private static final Path CORPUS = Fixtures.corpus(Fixtures.randomTexts(1, 5000));
    private static final List<Object> NEIGHBORS =
            List.of("neighbors", CORPUS, "--measure", "spearman,cosine", "--block-size", 1000);
    private static final Path LOGGING =
            Path.of("conf/log4j2-cluster.properties").toAbsolutePath();
    private static String master;

    private final Path result = Fixtures.scratch().resolve("result");

    @BeforeAll
    static void start() {
        int port = Program.freePort();
        master = "spark://127.0.0.1:" + port;
        Path settings = Fixtures.file("spark.conf", "spark.master.rest.enabled false\n");
        DAEMONS.add(daemon("master.Master", "--port", port, "--properties-file", settings)
                .listeningOn(port));
        for (int worker = 0; worker < 2; worker++) {
            DAEMONS.add(
                    daemon("worker.Worker", "--cores", 2, "--memory", "5g", "--work-dir", Fixtures.scratch(), master));
        }
    }

    private static Program daemon(String main, Object... arguments) {
        return Program.spark(
                SPARK,
                "spark-class",
                "org.apache.spark.deploy." + main,
                "--host",
                "127.0.0.1",
                "--webui-port",
                0,
                List.of(arguments));
    }

    @AfterAll
    static void stop() {
        DAEMONS.forEach(Program::close);
    }

    /** As at a site that logs only warnings, where Spark does not say what became of a driver. */
    private Program submit(List<?> options, List<?> command) {
        return submitAsGiven(options, List.of(command, "--output", result, "--format", "csv"));
    }

    private static Program submitAsGiven(List<?> options, List<?> command) {
        return new Program(
                Program.sparkEnvironment(SPARK, Map.of("SPARK_SUBMIT_OPTS", "-Dlog4j2.configurationFile=" + LOGGING)),
                Path.of("deploy/submit.sh").toAbsolutePath(),
                master,
                "--driver-memory",
                "1g",
                "--executor-memory",
                "2g",
                "--executor-cores",
                1,
                "--total-executor-cores",
                2,
                "--conf",
                "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                "--conf",
                "spark.driver.host=127.0.0.1",
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.scheduler.minRegisteredResourcesRatio=1",
                options,
                "--",
                command);
    }

    @ParameterizedTest
    @ValueSource(strings = {"client", "cluster"})
    void theRowsAreThoseOfLocalMode(String mode) {
        Run run = submit(List.of("--deploy-mode", mode), NEIGHBORS).finish().succeeded();
        assertThat(Fixtures.table(result.resolve("neighbors")))
                .as(run.err())
                .isEqualTo(docsim(NEIGHBORS).rows());
        assertThat(Fixtures.manifest(result).get("kernel").asText()).isEqualTo("vector");
        assertThat(Fixtures.files(result)).noneMatch(name -> name.startsWith("."));
    }

    @Test
    void nightsAndASearchOfThemGiveTheRowsOfLocalMode() {
        Random random = new Random(1);
        Nights nights = new Nights("partition-bytes = 40000\nblock-size = 700\nmeasure = [cosine, spearman]");
        nights.texts.putAll(Changing.texts(random, "e", 2000));
        for (int night = 0; night < 3; night++) {
            Changing.change(random, nights.texts);
            nights.save();
            submitAsGiven(List.of(), List.of("run", nights.job)).finish().succeeded();
            nights.assertEqualsARunFromScratch("--measure", "cosine,spearman");
        }
        assertThat(nights.counts("proven").get(0)).isGreaterThan(1800);

        submit(List.of(), List.of("neighbors", nights.input, "--against", nights.output, "--shared-ids"))
                .finish()
                .succeeded();
        assertThat(Fixtures.table(result.resolve("neighbors")))
                .isEqualTo(Fixtures.table(nights.latest().resolve("neighbors")));
    }

    @Test
    void aFailureInClusterModeReachesTheCaller() {
        List<String> options = List.of("--deploy-mode", "cluster");

        assertThat(submit(options, List.of("neighbors", "/no/such/folder"))
                        .finish()
                        .status())
                .isEqualTo(1);
    }

    @Test
    void anExecutorKilledDuringTheJoinChangesNothing() {
        Path tripwire = Fixtures.scratch().resolve("pid");
        // Late enough for the executor to hold blocks and partial lists.
        String trap = "-D%s=%s -D%s=join -D%s=8".formatted(Tripwire.FILE, tripwire, Tripwire.STAGE, Tripwire.AFTER);
        List<String> options = List.of(
                "--conf", "spark.plugins=" + Tripwire.class.getName(),
                "--conf", "spark.executor.extraClassPath=" + Program.TEST_CLASSES,
                "--conf", "spark.executor.extraJavaOptions=" + trap,
                "--driver-class-path", Program.TEST_CLASSES.toString());
        try (Program driver = submit(options, NEIGHBORS)) {
            driver.killAtTripwire(tripwire);
            driver.finish().succeeded();
        }
        assertThat(Fixtures.table(result.resolve("neighbors")))
                .isEqualTo(docsim(NEIGHBORS).rows());
    }

    @Test
    void aHundredThousandReviewsNeedNoMoreThanAOneGigabyteDriver() {
        Path reviews = Path.of("../shared/data/imdb.jsonl.gz").toAbsolutePath().normalize();
        assumeTrue(Files.exists(reviews));
        submit(List.of(), List.of("neighbors", reviews)).finish().succeeded();
        assertThat(Fixtures.manifest(result).at("/counts/rows").asInt()).isEqualTo(1_000_000);
    }

    static Stream<List<Object>> commands() {
        Path sample = Path.of(Fixtures.SAMPLE).toAbsolutePath();
        return Stream.of(
                List.of("neighbors", sample, "--preset", "meaning"),
                List.of("matrix", sample, "--min-score", 0.05),
                List.of("score", sample.resolveSibling("pairs.csv")),
                List.of("vectors", sample),
                List.of("explain", sample, "money/car-loan.txt", "money/fixed-rate-mortgage.txt"),
                List.of("duplicates", CORPUS),
                List.of("match", sample.resolve("money"), "--against", sample),
                List.of("cluster", sample, "--clusters", 3),
                List.of("classify", sample.resolve("money"), "--against", sample),
                List.of("evaluate", sample, "--preset", "topics"));
    }

    /** Spark starts a second attempt at any task that is not done at once. */
    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandGivesTheRowsOfLocalModeUnderSpeculation(List<Object> command) {
        List<String> speculation = Stream.of(
                        "=true",
                        ".multiplier=0",
                        ".quantile=0",
                        ".minTaskRuntime=0",
                        ".interval=10ms",
                        ".efficiency.enabled=false")
                .flatMap(setting -> Stream.of("--conf", "spark.speculation" + setting))
                .toList();
        // These runs are over before the optimizing compiler could repay its time.
        List<String> quickStart = Stream.of("driver", "executor")
                .flatMap(jvm -> Stream.of("--conf", "spark." + jvm + ".defaultJavaOptions=-XX:TieredStopAtLevel=1"))
                .toList();
        int partitionBytes = command.contains(CORPUS) ? 200_000 : 8000;
        submit(List.of(speculation, quickStart), List.of(command, "--partition-bytes", partitionBytes))
                .finish()
                .succeeded();

        assertThat(Fixtures.table(result.resolve(command.get(0).toString())))
                .isNotEmpty()
                .isEqualTo(docsim(command).rows());
    }
}
