package dev.docsim.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code deploy/submit.sh} passes on, seen by a spark-submit that only records it and ends with 0. */
class SubmitScriptTest {
    private final Path spark = Fixtures.scratch();

    private Run submit(String... arguments) {
        Path script = Fixtures.write(
                spark.resolve("bin/spark-submit"), "#!/bin/sh\nprintf '%s\\n' \"$@\" >> \"$SPARK_HOME/arguments\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return new Program(
                        Map.of("SPARK_HOME", spark.toString(), "DOCSIM_IMAGE", "docsim"),
                        Path.of("deploy/submit.sh").toAbsolutePath(),
                        List.of(arguments))
                .finish();
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark://127.0.0.1:1", "yarn", "k8s://https://127.0.0.1:1"})
    void aDriverThatPublishedNothingHasFailedWhateverSparkSubmitSays(String master) {
        assertThat(submit(master, "--deploy-mode=cluster", "--", "run", "job.conf")
                        .status())
                .isEqualTo(1);
        assertThat(submit(master, "--deploy-mode", "cluster", "--", "neighbors", "in")
                        .status())
                .isEqualTo(2);
        assertThat(submit(master, "--deploy-mode", "client", "--", "neighbors", "in")
                        .status())
                .isZero();
    }

    @Test
    void theSitesAndTheUsersSettingsAreAddedTo() {
        Fixtures.write(
                spark.resolve("conf/spark-defaults.conf"),
                "spark.executor.extraJavaOptions  -Dsite=1 \\\n  -Dmore=2\n");

        submit(
                        "yarn",
                        "--deploy-mode",
                        "client",
                        "--files",
                        "mine.txt",
                        "--driver-java-options",
                        "-Dmine=1",
                        "--",
                        "neighbors",
                        "in")
                .succeeded();

        assertThat(Fixtures.read(spark.resolve("arguments")))
                .contains("--load-spark-defaults\n")
                .containsPattern("--files\n.*/log4j2-cluster.properties,mine.txt\n")
                .containsPattern("spark.driver.extraJavaOptions=-Dlog4j2\\S+ -Dmine=1\n")
                .containsPattern("spark.executor.extraJavaOptions=-Dlog4j2\\S+ -Dsite=1 +-Dmore=2\n");
    }
}
