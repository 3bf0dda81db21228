package dev.docsim.deploy;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code deploy/submit.sh} on Hadoop's mini cluster. */
class YarnIT {
    private static final Path CONFIGURATION = Fixtures.scratch();
    private static final Path CORPUS = Fixtures.corpus(Fixtures.randomTexts(1, 500));
    private static MiniYARNCluster cluster;

    private final Path result = Fixtures.scratch().resolve("result");

    @BeforeAll
    static void start() throws IOException {
        Configuration settings = new YarnConfiguration();
        settings.set(YarnConfiguration.RM_BIND_HOST, "127.0.0.1");
        settings.set(YarnConfiguration.NM_BIND_HOST, "127.0.0.1");
        settings.setBoolean(YarnConfiguration.YARN_MINICLUSTER_FIXED_PORTS, true);
        List.of(
                        YarnConfiguration.RM_ADDRESS,
                        YarnConfiguration.RM_SCHEDULER_ADDRESS,
                        YarnConfiguration.RM_ADMIN_ADDRESS,
                        YarnConfiguration.RM_RESOURCE_TRACKER_ADDRESS,
                        YarnConfiguration.RM_WEBAPP_ADDRESS)
                .forEach(address -> settings.set(address, "127.0.0.1:" + Program.freePort()));
        settings.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
        settings.set("yarn.scheduler.capacity.root.queues", "default");
        settings.setInt("yarn.scheduler.capacity.root.default.capacity", 100);
        settings.setInt("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
        cluster = new MiniYARNCluster("docsim", 1, 1, 1);
        cluster.init(settings);
        cluster.start();
        try (OutputStream out = Files.newOutputStream(CONFIGURATION.resolve("yarn-site.xml"))) {
            settings.writeXml(out);
        }
    }

    @AfterAll
    static void stop() {
        cluster.stop();
    }

    private Run submit(String mode, Object input) {
        Path spark = Program.sparkHome("4.1");
        return new Program(
                        Program.sparkEnvironment("4.1", Map.of("HADOOP_CONF_DIR", CONFIGURATION.toString())),
                        Path.of("deploy/submit.sh").toAbsolutePath(),
                        List.of("yarn", "--deploy-mode", mode, "--num-executors", 1),
                        List.of("--driver-memory", "1g", "--executor-memory", "1g"),
                        List.of("--conf", "spark.yarn.jars=local:" + spark.resolve("jars/*")),
                        List.of("--conf", "spark.yarn.stagingDir=" + Fixtures.scratch()),
                        List.of("--conf", "spark.ui.enabled=false"),
                        List.of("--conf", "spark.yarn.appMasterEnv.SPARK_LOCAL_IP=127.0.0.1"),
                        List.of("--conf", "spark.executorEnv.SPARK_LOCAL_IP=127.0.0.1"),
                        List.of("--conf", "spark.yarn.appMasterEnv.JAVA_HOME=" + Program.sparksJava()),
                        List.of("--conf", "spark.executorEnv.JAVA_HOME=" + Program.sparksJava()),
                        List.of("--", "neighbors", input, "--terms", "words", "--output", result, "--format", "csv"))
                .finish();
    }

    @ParameterizedTest
    @ValueSource(strings = {"client", "cluster"})
    void theRowsAreThoseOfLocalMode(String mode) {
        submit(mode, CORPUS).succeeded();

        assertThat(Fixtures.table(result.resolve("neighbors")))
                .isEqualTo(docsim("neighbors", CORPUS, "--terms", "words").rows());
        assertThat(Fixtures.manifest(result).get("kernel").asText()).isEqualTo("vector");
    }

    @Test
    void aFailureReachesTheCaller() {
        Run client = submit("client", "/no/such/folder");
        assertThat(client.status()).isEqualTo(2);
        assertThat(client.err()).contains("there is no such file or folder");
        assertThat(submit("cluster", "/no/such/folder").status()).isEqualTo(1);
    }
}
