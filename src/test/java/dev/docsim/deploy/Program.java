package dev.docsim.deploy;

import static java.util.Objects.requireNonNull;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A process that a test started, with its output in files. Closing kills it and its children. */
final class Program implements AutoCloseable {
    static final Path JAR = Path.of("target/docsim.jar").toAbsolutePath();
    static final Path TEST_CLASSES = Path.of("target/test-classes").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofMinutes(8);

    private final Path logs = Fixtures.scratch();
    private final Process process;

    Program(Map<String, String> environment, Object... command) {
        ProcessBuilder builder = new ProcessBuilder(
                        Run.flatten(List.of(command)).toList())
                .directory(logs.toFile())
                .redirectOutput(logs.resolve("out").toFile())
                .redirectError(logs.resolve("err").toFile());
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        builder.environment().putAll(environment);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What {@code .ci/integration} installed. */
    static Path tool(String name) {
        return Path.of(requireNonNull(System.getenv("DOCSIM_TOOLS"), "Run these tests with .ci/integration"), name);
    }

    static Path sparkHome(String version) {
        return tool("spark-" + version).resolve("lib/python3.11/site-packages/pyspark");
    }

    /** Spark 4.0 and 4.1 do not run on the tests' own Java. */
    static Path sparksJava() {
        return tool("java-17");
    }

    static Map<String, String> sparkEnvironment(String version, Map<String, String> more) {
        Map<String, String> environment = new HashMap<>(more);
        environment.put("SPARK_HOME", sparkHome(version).toString());
        environment.put("JAVA_HOME", sparksJava().toString());
        return environment;
    }

    static Program spark(String version, String script, Object... arguments) {
        return new Program(
                sparkEnvironment(version, Map.of()),
                sparkHome(version).resolve("bin").resolve(script),
                List.of(arguments));
    }

    /** The cluster jar in local mode, under a real spark-submit. */
    static Program submit(String version, List<?> sparkOptions, Object... arguments) {
        return spark(
                version,
                "spark-submit",
                "--driver-java-options",
                "-XX:TieredStopAtLevel=1",
                sparkOptions,
                JAR,
                List.of(arguments));
    }

    /** The tests' own Java, with docsim and the test classes. The main class comes next. */
    static List<Object> createJavaCommand(List<?> jvmOptions) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin/java"),
                "@" + Path.of("conf/jvm.options").toAbsolutePath(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + Fixtures.scratch(),
                jvmOptions,
                "-cp",
                JAR + ":" + TEST_CLASSES + ":" + Fixtures.read(Path.of("target/class-path")));
    }

    Run finish() {
        await("the end", () -> !process.isAlive());
        return new Run(process.exitValue(), Fixtures.read(logs.resolve("out")), Fixtures.read(logs.resolve("err")));
    }

    Program listeningOn(int port) {
        await("port " + port, () -> {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return socket.isConnected();
            } catch (IOException notYet) {
                return false;
            }
        });
        return this;
    }

    /** Sends SIGKILL to the process that stops at the {@link Tripwire}, once one has. */
    void killAtTripwire(Path file) {
        await("the tripwire", () -> Files.exists(file) && Fixtures.read(file).endsWith("\n"));
        ProcessHandle victim =
                ProcessHandle.of(Long.parseLong(Fixtures.read(file).strip())).orElseThrow();
        victim.destroyForcibly();
        victim.onExit().join();
    }

    long pid() {
        return process.pid();
    }

    void await(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        for (boolean alive = true; !condition.getAsBoolean(); alive = process.isAlive()) {
            if (Instant.now().isAfter(deadline) || !(alive || condition.getAsBoolean())) {
                close();
                throw new AssertionError("Never saw " + what + ":\n" + Fixtures.read(logs.resolve("err")));
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
