package dev.docsim.cli;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.nightly.Nights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShowTest {
    private static final Path CORPUS = Fixtures.corpus(texts());

    private static Map<String, String> texts() {
        Map<String, String> texts = new TreeMap<>(Fixtures.randomTexts(5, 60));
        String some = texts.values().stream().limit(5).collect(Collectors.joining(" "));
        Stream.of("=1+1", "a, \"b\"", "007", "é日本").forEach(id -> texts.put(id, some + " " + id.length()));
        texts.put("blank", " ");
        return texts;
    }

    private static Path stored(String format, Object... command) {
        Path folder = Fixtures.scratch().resolve("result");
        docsim(List.of(command), CORPUS, Fixtures.PLAIN, Fixtures.SMALL_PARTITIONS, "--format", format, "-o", folder)
                .succeeded();
        return folder;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "jsonl"})
    void itPrintsWhatTheCommandWouldHave(String format) {
        Run direct = docsim("neighbors", CORPUS, Fixtures.PLAIN, "--measure", "cosine,spearman")
                .succeeded();
        Path folder = stored(format, "neighbors", "--measure", "cosine,spearman", "--block-size", 20);
        assertThat(Fixtures.files(folder))
                .filteredOn(file -> file.startsWith("neighbors/"))
                .hasSizeGreaterThan(1);
        assertThat(docsim("show", folder).succeeded().out()).isEqualTo(direct.out());

        Set<String> cells = Set.of("'=1+1", "a, \"b\"", "007", "é日本");
        assertThat(docsim("show", folder, "=1+1", "a, \"b\"", "007", "é日本")
                        .succeeded()
                        .rows())
                .hasSize(40)
                .isEqualTo(direct.rows().stream()
                        .filter(row -> cells.contains(row.get(0)))
                        .toList());
    }

    @Test
    void aPairIsFoundByEitherId() {
        List<List<String>> rows =
                docsim("show", stored("parquet", "matrix"), "=1+1").succeeded().rows();
        assertThat(rows).hasSize(64).allMatch(row -> row.subList(0, 2).contains("'=1+1"));
    }

    @Test
    void weightsAndCountsKeepTheirDigits() {
        assertThat(docsim("show", stored("parquet", "vectors")).succeeded().out())
                .isEqualTo(docsim("vectors", CORPUS, Fixtures.PLAIN).succeeded().out());
    }

    @Test
    void aJobsOutputMeansItsLatestRun() {
        Nights nights = new Nights("");
        nights.run().succeeded();
        List<List<String>> first = docsim("show", nights.output).succeeded().rows();
        nights.edit();
        nights.run().succeeded();
        assertThat(docsim("show", nights.output).succeeded().rows())
                .isEqualTo(Fixtures.table(nights.latest().resolve("neighbors")))
                .isNotEqualTo(first);
    }

    @Test
    void theReleasedFormatOpens() {
        Path output = Path.of("src/test/resources/format-1");
        assertThat(docsim("show", output).succeeded().rows())
                .hasSize(Fixtures.manifest(output.resolve("runs")
                                .resolve(Fixtures.read(output.resolve("LATEST")).strip()))
                        .at("/counts/rows")
                        .asInt());
    }

    @Test
    void aTerminalGetsAPreview() {
        assertThat(Run.onTerminal("show", stored("parquet", "neighbors"), "007")
                        .succeeded()
                        .out())
                .containsPattern("^id +neighbor +rank +cosine\n007 ")
                .contains("10 of 10 rows.");
    }

    @Test
    void whatCannotBeShownIsNamed() throws IOException {
        Path folder = stored("parquet", "neighbors");
        assertThat(docsim("show", folder, "blank").succeeded().err()).contains("'blank' has no rows: it has no text.");
        docsim("show", folder, "007", "008").refused("no document '008'");
        docsim("show", folder.resolve("none")).refused("does not exist");
        docsim("show", CORPUS).refused("is a file");
        docsim("show", folder.getParent()).refused("no finished result");
        Path explained = Fixtures.scratch().resolve("explained");
        docsim("explain", CORPUS, "007", "=1+1", Fixtures.PLAIN, "-o", explained)
                .succeeded();
        docsim("show", explained, "007").refused("have no ids");
        Files.write(folder.resolve("neighbors/part-00000.parquet"), new byte[10]);
        docsim("show", folder).refused("part-00000.parquet is missing or has been changed");
    }
}
