package dev.docsim.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The release archive's launcher, with a script in place of Java that prints its arguments. */
class LauncherTest {
    private static final String JAVA = """
            #!/bin/bash
            for argument; do
              case $argument in
                -XX:+PrintFlagsFinal) echo AOTCacheOutput ;;
                -XX:AOTCacheOutput=*) echo trained >"${argument#*=}" ;;
                *) echo "$argument" ;;
              esac
            done
            """;

    /** Reads the test's cpuinfo in place of the machine's. */
    private static final String SED = """
            #!/bin/bash
            PATH=${PATH#*:} exec sed "${@/#\\/proc\\/cpuinfo/$JAVA_HOME/cpuinfo}"
            """;

    private final Path home = Fixtures.scratch().resolve("my tools");
    private final Path cache = home.resolve("cache/docsim");

    @BeforeEach
    void install() throws IOException {
        for (String script : List.of("docsim", "launch.sh")) {
            extractFile("bin/" + script, Fixtures.read(Path.of("src/main/sh", script)));
        }
        extractFile("conf/jvm.options", "-Doption");
        extractFile("docsim.jar", "release 1");
        extractFile("lib/spark.jar", "release 1");
        extractFile("jdk/bin/java", JAVA);
        extractFile("jdk/bin/sed", SED);
        extractFile("jdk/cpuinfo", "model name\t: one\ncpu MHz\t: 1000\nflags\t\t: avx2 avx512f\n");
    }

    /** Writes a file as tar does from a reproducible archive, whose files all have the same time. */
    private void extractFile(String name, String content) throws IOException {
        Path file = Fixtures.write(home.resolve(name), content);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }

    private Run launch(Map<String, String> variables, String argument) {
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("JAVA_HOME", home.resolve("jdk").toString());
        environment.put("PATH", home.resolve("jdk/bin") + ":" + System.getenv("PATH"));
        environment.put("XDG_CACHE_HOME", cache.getParent().toString());
        return new Program(environment, home.resolve("bin/docsim"), argument).finish();
    }

    /** An option as the first argument starts no training. */
    private boolean usesArchive(Map<String, String> variables) {
        return launch(variables, "--version").succeeded().out().contains("-XX:AOTCache=");
    }

    private void trainArchive() {
        launch(Map.of(), "neighbors").succeeded();
        new Program(Map.of(), "sh", "-c", "while [ -d \"$0\"/*.training ]; do sleep 0.1; done", cache)
                .finish()
                .succeeded();
        assertThat(usesArchive(Map.of())).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"docsim.jar", "lib/spark.jar", "jdk/bin/java"})
    void aFileThatIsReplacedWithTheSameSizeAndTimeInvalidatesTheArchive(String name) throws IOException {
        trainArchive();
        extractFile(
                name,
                Fixtures.read(home.resolve(name))
                        .replace("release 1", "release 2")
                        .replace("trained", "updated"));
        assertThat(usesArchive(Map.of())).isFalse();
    }

    @Test
    void eachProcessorKeepsItsArchiveAndObsoleteOnesAreRemoved() throws IOException {
        Path unused = Fixtures.write(cache.resolve("classes-1-1.aot"), "of a removed installation");
        Files.getFileAttributeView(unused, BasicFileAttributeView.class).setTimes(null, FileTime.fromMillis(0), null);
        trainArchive();
        assertThat(unused).doesNotExist();
        List<String> ofFirstProcessor = Fixtures.files(cache);

        extractFile("jdk/cpuinfo", "model name\t: one\ncpu MHz\t: 3000\nflags\t\t: avx2 avx512f\n");
        assertThat(usesArchive(Map.of("TZ", "JST-9", "LC_ALL", "C"))).isTrue();
        extractFile("jdk/cpuinfo", "model name\t: one\ncpu MHz\t: 3000\nflags\t\t: avx2\n");
        assertThat(usesArchive(Map.of())).isFalse();
        trainArchive();

        extractFile("docsim.jar", "release 2");
        trainArchive();
        assertThat(Fixtures.files(cache)).hasSize(2).containsAll(ofFirstProcessor);
    }

    @ParameterizedTest
    @ValueSource(strings = {"256m", "479M", "4096", "0g", "8gb", "1.5g", "-1g", "8 g", "lots"})
    void aHeapThatIsTooSmallOrMalformedIsRefused(String heap) {
        launch(Map.of("DOCSIM_HEAP", heap), "neighbors").refused("DOCSIM_HEAP", "480m", "'" + heap + "'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"480m", "08G", "1t", "524288k", "1073741824"})
    void aValidHeapIsPassedToJava(String heap) {
        assertThat(launch(Map.of("DOCSIM_HEAP", heap), "--version").succeeded().out())
                .contains("-Xmx" + heap + "\n");
    }
}
