package dev.docsim.deploy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.FILE;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, away from the checkout. */
class ArchiveIT {
    @TempDir
    private static Path elsewhere;

    private static Path home;

    @BeforeAll
    static void unpack() throws IOException {
        home = Files.createDirectory(elsewhere.resolve("my tools"));
        Path archive = Arrays.stream(new File("target").listFiles((folder, name) -> name.endsWith("-release.tar.gz")))
                .findFirst()
                .orElseThrow()
                .toPath();
        new Program(Map.of(), "tar", "-xzf", archive.toAbsolutePath(), "--strip-components=1", "-C", home)
                .finish()
                .succeeded();
    }

    @Test
    void itRunsFromAPathWithASpaceUnderCronsEnvironmentAndAfterAnUpgrade() throws IOException {
        List<Object> docsim = List.of(
                "env",
                "-i",
                "PATH=/usr/bin:/bin",
                "JAVA_HOME=" + System.getProperty("java.home"),
                "HOME=" + elsewhere,
                "LC_ALL=C",
                home.resolve("bin/docsim"));

        Run run = new Program(Map.of(), docsim, "neighbors", home.resolve(Fixtures.SAMPLE)).finish();
        assertThat(run.rows())
                .isEqualTo(Run.docsim("neighbors", Fixtures.SAMPLE).rows());
        assertThat(run.err()).hasLineCount(1).startsWith("neighbors: 40 documents");

        // The first run answered without the class archive, and the runs below use it.
        Path cache = elsewhere.resolve(".cache/docsim");
        new Program(Map.of(), "sh", "-c", "while [ -d \"$0\"/*.training ]; do sleep 1; done", cache)
                .finish()
                .succeeded();
        assertThat(cache.toFile().listFiles())
                .singleElement(FILE)
                .hasExtension("aot")
                .isNotEmpty();

        new Program(
                        Map.of(),
                        "sh",
                        "-c",
                        "mkdir \"$0\" && echo fox > \"$0/$(printf 'ann\\303\\251e.txt')\"",
                        elsewhere.resolve("in"))
                .finish()
                .succeeded();
        assertThat(new Program(Map.of(), docsim, "vectors", elsewhere.resolve("in"))
                        .finish()
                        .column("id"))
                .containsExactly("année.txt");

        new Program(Map.of(), docsim, "run", home.resolve("jobs/nightly-matrix.conf"))
                .finish()
                .succeeded();
        Path runs = home.resolve("results/matrix/runs");
        Path latest = runs.resolve(Fixtures.read(runs.resolveSibling("LATEST")).strip());
        assertThat(Fixtures.manifest(latest).get("kernel").asText()).isEqualTo("vector");

        // The class archive has the old class, and the JVM would load it from there.
        replaceInClass("dev/docsim/command/neighbors/Neighbors.class", "closest documents", "closest upgraded!");
        assertThat(new Program(Map.of(), docsim, "--help").finish().succeeded().out())
                .contains("closest upgraded!");
    }

    /** Edits a string of the same length in the jar, and restores the jar's time as tar does. */
    private static void replaceInClass(String name, String oldText, String newText) throws IOException {
        Path jar = home.resolve("docsim.jar");
        FileTime modified = Files.getLastModifiedTime(jar);
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
            Path entry = entries.getPath(name);
            Files.writeString(entry, Files.readString(entry, ISO_8859_1).replace(oldText, newText), ISO_8859_1);
        }
        Files.setLastModifiedTime(jar, modified);
    }

    @Test
    void itRunsOnAClustersJava() {
        // The cache is a file, so that no class archive is trained after the test has ended.
        Map<String, String> java17 = Map.of(
                "JAVA_HOME", Program.sparksJava().toString(),
                "XDG_CACHE_HOME", Fixtures.file("cache", "").toString());
        Run older =
                new Program(java17, home.resolve("bin/docsim"), "neighbors", home.resolve(Fixtures.SAMPLE)).finish();
        assertThat(older.rows())
                .isEqualTo(Run.docsim("neighbors", Fixtures.SAMPLE).rows());
        assertThat(older.err()).hasLineCount(1);
    }
}
