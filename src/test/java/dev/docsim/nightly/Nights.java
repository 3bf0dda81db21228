package dev.docsim.nightly;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A job over a table that a test changes from night to night. */
public final class Nights {
    public final Path home = Fixtures.scratch();
    public final Path input = home.resolve("corpus.jsonl");
    public final Path job = home.resolve("job.conf");
    public final Path output = home.resolve("out");
    public final Map<String, String> texts = new TreeMap<>();

    public Nights(String options) {
        IntStream.range(0, 20)
                .forEach(i -> texts.put("d" + i, "fox%d hen%d owl%d owl%d".formatted(i % 3, i % 5, i, i % 7)));
        configure(options);
        save();
    }

    public void configure(String options) {
        Fixtures.write(
                job,
                "command = neighbors\ninput = corpus.jsonl\noutput = out\nformat = csv\nterms = words\n" + options);
    }

    public void save() {
        Fixtures.write(input, Fixtures.jsonLines(texts));
    }

    /** Saves one more edit. */
    public void edit() {
        texts.merge("d0", " hen1", String::concat);
        save();
    }

    public Run run(Object... arguments) {
        save();
        return Run.docsim("run", job, List.of(arguments));
    }

    public Path latest() {
        return latest(output);
    }

    /** The folder that LATEST names, which must be whole. */
    public static Path latest(Path output) {
        Path run = output.resolve("runs")
                .resolve(Fixtures.read(output.resolve("LATEST")).strip());
        JsonNode manifest = Fixtures.manifest(run);
        assertThat(manifest.get("files"))
                .isNotEmpty()
                .allSatisfy(file -> assertThat(run.resolve(file.asText())).isNotEmptyFile());
        assertThat(Fixtures.table(run.resolve(manifest.get("command").asText())))
                .hasSize(manifest.at("/counts/rows").asInt());
        return run;
    }

    public List<Integer> counts(String... names) {
        JsonNode counts = Fixtures.manifest(latest()).get("counts");
        return Arrays.stream(names).map(name -> counts.get(name).asInt()).toList();
    }

    public List<String> runs() {
        return Arrays.stream(output.resolve("runs").toFile().list()).sorted().toList();
    }

    public void assertEqualsARunFromScratch(Object... options) {
        assertThat(Fixtures.table(latest().resolve("neighbors")))
                .isEqualTo(Run.docsim("neighbors", input, "--terms", "words", List.of(options))
                        .rows());
    }
}
