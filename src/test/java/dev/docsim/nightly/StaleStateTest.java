package dev.docsim.nightly;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.Run;
import dev.docsim.input.document.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StaleStateTest {
    @Test
    void anEditedTitleIsPublished() {
        Nights nights = new Nights("");
        String rows =
                "{\"id\": \"a\", \"title\": \"%s\", \"text\": \"red fox\"}\n{\"id\": \"b\", \"text\": \"red hen\"}\n";
        Fixtures.write(nights.input, rows.formatted("Draft"));
        docsim("run", nights.job).succeeded();

        Fixtures.write(nights.input, rows.formatted("Final"));

        assertThat(docsim("run", nights.job).succeeded().err()).doesNotContain("unchanged");
        assertThat(nights.runs()).hasSize(2);
        assertThat(nights.counts("changed", "analyzed")).containsExactly(1, 0);
    }

    @Test
    void aScanThatBecomesACopyIsPublished() throws IOException {
        Path home = Fixtures.scratch();
        Path job = Fixtures.write(
                home.resolve("job.conf"), "command = duplicates\ninput = files\noutput = out\nreport = none");
        Fixtures.write(home.resolve("files/a.txt"), "red fox");
        byte[] scan = Documents.pdf(" ");
        Fixtures.write(home.resolve("files/b.pdf"), scan);
        Fixtures.write(home.resolve("files/c.pdf"), Documents.pdf("  "));
        docsim("run", job).succeeded();

        Fixtures.write(home.resolve("files/c.pdf"), scan);
        docsim("run", job).succeeded();

        assertThat(docsim("show", home.resolve("out")).column("id")).containsExactly("b.pdf", "c.pdf");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terms", "documents", "vocabulary", "model"})
    void aSearchRefusesAFileFromAnotherRun(String extension) throws IOException {
        Nights nights = new Nights("report = none");
        nights.run().succeeded();
        String name = "state/part-00000." + extension;
        Path earlier = nights.latest().resolve(name);
        nights.edit();
        nights.run().succeeded();
        Files.copy(earlier, nights.latest().resolve(name), StandardCopyOption.REPLACE_EXISTING);

        docsim("neighbors", Fixtures.corpus(Map.of("q", "fox1 hen1")), "--against", nights.output)
                .refused(name, "another run");
    }

    @Test
    void aRenamedRunIsStillSearchable() throws IOException {
        Nights nights = new Nights("report = none");
        nights.run().succeeded();
        Path renamed = Files.move(nights.latest(), nights.home.resolve("current"));

        assertThat(docsim("neighbors", Fixtures.corpus(Map.of("q", "owl19")), "--against", renamed)
                        .column("neighbor"))
                .containsExactly("d19");
    }

    @Test
    void aReadErrorIsNotTakenForAnAbsentFile() {
        Nights nights = new Nights("report = none");
        String output = "fragile://" + nights.output;
        nights.run("--output", output).succeeded();
        nights.edit();

        Run failed = FragileDisk.withReads(
                step -> {
                    if (step.matches("read .*\\.queries")) {
                        throw new IOException("Connection reset");
                    }
                },
                () -> nights.run("--output", output));

        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains(".queries", "Connection reset");
        assertThat(nights.runs()).hasSize(1);
    }

    @Test
    void rowNumbersComeInRowOrderAndTheirListsAreReused() {
        Nights nights = new Nights("report = none\ntop-k = 2\npartition-bytes = 3000");
        Random random = new Random(24);
        List<String> rows = Stream.generate(() -> random.ints(12, 0, 150)
                        .mapToObj(word -> "w" + word)
                        .collect(Collectors.joining(" ", "{\"text\": \"", "\"}\n")))
                .limit(121)
                .toList();
        Fixtures.write(nights.input, String.join("", rows.subList(0, 120)));
        docsim("run", nights.job).succeeded();
        Fixtures.write(nights.input, String.join("", rows));

        docsim("run", nights.job).succeeded();

        assertThat(docsim("show", nights.output).column("id").stream().distinct())
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 121)
                        .mapToObj(Integer::toString)
                        .toList());
        assertThat(nights.counts("proven").get(0)).isGreaterThan(100);
        nights.assertEqualsARunFromScratch("--top-k", 2);
    }
}
