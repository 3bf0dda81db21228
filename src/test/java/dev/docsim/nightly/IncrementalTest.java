package dev.docsim.nightly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalTest {
    private final Nights nights = new Nights("");

    @Test
    void onlyNewAndChangedTextsAreAnalyzed() {
        nights.run().succeeded();
        assertThat(nights.counts("analyzed", "added")).containsExactly(20, 20);

        nights.texts.put("new", "fox0 cat");
        nights.texts.put("d1", "hen1 cat");
        nights.texts.put("renamed", nights.texts.remove("d2"));
        nights.texts.remove("d3");
        assertThat(nights.run().succeeded().err()).contains("2 added, 1 changed, 2 removed");
        assertThat(nights.counts("analyzed", "added", "changed", "removed")).containsExactly(2, 2, 1, 2);
        nights.assertEqualsARunFromScratch();
    }

    @Property(seed = "21", tries = 2)
    void anySeriesOfNightsEqualsARunFromScratch(@ForAll long seed) {
        Random random = new Random(seed);
        nights.texts.putAll(Fixtures.randomTexts(seed, 400));
        Set<String> stored = Set.of();
        String lastWeighting = "";
        for (int night = 0; night < 4; night++) {
            String weighting = night < 2 ? "tw-idf" : "term-depth";
            // Several partitions, whose bounds move from night to night.
            nights.configure("partition-bytes = 8000\nallow-degraded = true\nmeasure = [spearman, cosine]\nweighting = "
                    + weighting);
            nights.texts.keySet().removeIf(id -> random.nextInt(10) == 0);
            nights.texts.replaceAll((id, text) -> random.nextInt(10) == 0 ? "w1 w2 " + text : text);
            Fixtures.randomTexts(random.nextLong(), 30)
                    .forEach((id, text) -> nights.texts.put(random.nextInt(1000) + id, text));
            nights.run().succeeded();
            nights.assertEqualsARunFromScratch("--measure", "spearman,cosine", "--weighting", weighting);

            // Only tw-idf stores the graph of words, so a change between the two analyzes everything.
            Set<String> reusable = weighting.equals(lastWeighting) ? stored : Set.of();
            assertThat(nights.counts("analyzed")).containsExactly((int) nights.texts.values().stream()
                    .filter(text -> !reusable.contains(text))
                    .count());
            stored = Set.copyOf(nights.texts.values());
            lastWeighting = weighting;
        }
    }

    @Test
    void termsAreReusedOnlyUnderTheSameAnalysis() {
        nights.run().succeeded();
        nights.configure("top-k = 3");
        nights.run().succeeded();
        assertThat(nights.counts("analyzed", "changed")).containsExactly(0, 0);
        nights.assertEqualsARunFromScratch("--top-k", 3);

        nights.configure("stop-words = stop.txt");
        for (String word : List.of("fox0", "fox1")) {
            Path list = Fixtures.write(nights.home.resolve("stop.txt"), word);
            nights.run().succeeded();
            assertThat(nights.counts("analyzed")).containsExactly(20);
            nights.assertEqualsARunFromScratch("--stop-words", list);
        }
    }

    @Test
    void anUnchangedNightJoinsNothingAndRepairsLatest() throws IOException {
        nights.run().succeeded();
        Files.delete(nights.output.resolve("LATEST"));
        Path sameJob = Path.of("").toAbsolutePath().relativize(nights.job);
        assertThat(Run.docsim("run", sameJob).succeeded().err()).contains("unchanged");
        assertThat(nights.runs()).containsExactly(nights.latest().getFileName().toString());

        Files.delete(nights.latest().resolve("neighbors/part-00000.csv"));
        nights.run().succeeded();
        nights.assertEqualsARunFromScratch();
    }

    @Test
    void aTruncatedResultIsNotUpToDateAndForceAlwaysPublishes() throws IOException {
        nights.run().succeeded();
        Files.writeString(nights.latest().resolve("neighbors/part-00000.csv"), "id,neighbor,rank,cosine\n");

        nights.run().succeeded();
        nights.assertEqualsARunFromScratch();
        nights.run("--force").succeeded();
        assertThat(nights.runs()).hasSize(3);
    }

    @Test
    void aChangedKeptColumnIsAChange() {
        Fixtures.write(
                nights.job, "command = neighbors\ninput = a.csv\noutput = out\nformat = csv\nkeep-columns = title");
        for (String title : List.of("old", "new")) {
            Fixtures.write(nights.home.resolve("a.csv"), "id,title,text\na," + title + ",red fox\nb,other,red hen\n");
            nights.run().succeeded();
        }
        assertThat(nights.counts("analyzed", "changed")).containsExactly(0, 1);
    }

    @Test
    void aTaskOpensOnlyTheStoredPartitionsNearItsOwn() {
        // Every other text has a copy far away, which must not make the task open that partition too.
        IntStream.range(0, 400)
                .forEach(i ->
                        nights.texts.put("e" + (1000 + i), "fox" + (i % 2 == 0 ? i : i * i % 193) + " hen".repeat(9)));
        nights.configure("partition-bytes = 2000\nallow-degraded = true");
        nights.run().succeeded();
        long partitions = Fixtures.files(nights.latest()).stream()
                .filter(file -> file.endsWith(".keys"))
                .count();
        nights.texts.put("a renamed one", nights.texts.remove("e1398"));
        nights.edit();
        List<String> steps = new CopyOnWriteArrayList<>();
        FragileDisk.withReads(steps::add, () -> nights.run("--output", "fragile://" + nights.output))
                .succeeded();

        assertThat(partitions).isGreaterThan(20);
        assertThat(steps).filteredOn(step -> step.matches("open .*\\.keys")).hasSize((int) partitions);
        assertThat(steps).filteredOn(step -> step.matches("open .*\\.terms")).hasSizeLessThan((int) (3 * partitions));
        assertThat(nights.counts("analyzed")).containsExactly(1);
        nights.assertEqualsARunFromScratch();
    }

    @ParameterizedTest
    @ValueSource(strings = {"keys", "terms"})
    void aLostFileOfOnePartitionCostsOnlyTime(String extension) throws IOException {
        nights.configure("partition-bytes = 500");
        nights.run().succeeded();
        Files.delete(nights.latest().resolve("state/part-00001." + extension));
        nights.edit();
        nights.run().succeeded();
        assertThat(nights.counts("analyzed").get(0)).isGreaterThan(1);
        nights.assertEqualsARunFromScratch();
    }

    @Test
    void damagedStateCostsOnlyTime() throws IOException {
        nights.run().succeeded();
        for (String name : List.of("part-00000.terms", "part-00000.inventory")) {
            Path file = nights.latest().resolve("state").resolve(name);
            byte[] bytes = Files.readAllBytes(file);
            bytes[bytes.length / 2] ^= 1;
            Files.write(file, bytes);
        }
        nights.edit();
        assertThat(nights.run().succeeded().err()).contains("inventory could not be read");
        assertThat(nights.counts("analyzed")).containsExactly(20);
        nights.assertEqualsARunFromScratch();
    }

    @Test
    void aRunStoredInFormatOneStillOpensAndIsBuiltOn() throws IOException {
        FileUtils.copyDirectory(new File("src/test/resources/format-1"), nights.output.toFile());
        Path stored = nights.output.resolve("runs").resolve(nights.runs().get(0));
        assertThat(Run.docsim("vectors", stored.resolve("neighbors"), "--text-column", "neighbor", "--terms", "words")
                        .rows())
                .hasSize(20);
        assertThat(Run.docsim("vectors", stored.resolve("documents"), "--text-column", "status")
                        .column("term"))
                .hasSize(20)
                .containsOnly("ok");

        nights.edit();
        nights.run().succeeded();
        // Its terms are an earlier analyzer's, so they are made again.
        assertThat(nights.counts("added", "changed", "removed", "analyzed")).containsExactly(0, 1, 0, 20);
        nights.assertEqualsARunFromScratch();
    }
}
