package dev.docsim.report;

import static dev.docsim.Run.docsim;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The report's files. {@code test_report.py} checks what the pages show, in a browser. */
class PageTest {
    private final Path result = Fixtures.scratch().resolve("result");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "neighbors --keep-columns note",
                "duplicates",
                "cluster --clusters 1",
                "explain a b",
                "vectors",
                "score --text-column text,note"
            })
    void noSnippetsLeavesAllTextOut(String command) {
        Path table = Fixtures.file(
                "t.csv",
                "id,title,text,note\na,zzone,zztwo zzfour zzfive,zztwo\nb,zzone,zztwo zzfour zzfive,zzthree\n");
        List<String> words = List.of(command.split(" "));
        List<Object> arguments =
                List.of(words.get(0), table, words.subList(1, words.size()), "-o", result, "--overwrite");

        docsim(arguments).succeeded();
        assertThat(result.resolve("report.html")).content(UTF_8).contains("zzone", "zztwo");
        docsim(arguments, "--no-snippets").succeeded();
        assertThat(result.resolve("report.html")).content(UTF_8).doesNotContainPattern("zz(one|two|three|four|five)");
    }

    @Test
    void aLargerCorpusComesInPiecesThatTheManifestLists() {
        List<Object> command = List.of(
                "vectors", Fixtures.corpus(Fixtures.randomTexts(1, 1200)), Fixtures.PLAIN, "-o", result, "--overwrite");
        docsim(command).succeeded();
        assertThat(Fixtures.files(result)).contains("report/part-00000.index.js", "report/part-00000.0.js");

        docsim(command, "--report", "none").succeeded();
        assertThat(Fixtures.files(result)).noneMatch(name -> name.startsWith("report"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 50, 997})
    void aSampleIsTheSameAndEvenForAnyPartitions(int partitionSize) {
        Map<Integer, List<Entry>> parts = IntStream.range(0, 1000)
                .mapToObj(at -> Entry.of(at, Links.NONE))
                .collect(Collectors.groupingBy(entry -> entry.position() / partitionSize));
        EvenSample sample = EvenSample.of(
                IntStream.range(0, parts.size())
                        .mapToObj(part -> Totals.of(parts.get(part)))
                        .toList(),
                40);

        assertThat(IntStream.range(0, parts.size())
                        .boxed()
                        .flatMap(part -> sample.select(part, parts.get(part)).stream())
                        .map(Entry::position))
                .containsExactlyElementsOf(
                        IntStream.range(0, 40).mapToObj(i -> 25 * i).toList());
    }

    @Test
    void seriationBringsGroupsTogether() {
        double[][] similarity = new double[9][9];
        IntStream.range(0, 81).forEach(cell -> similarity[cell / 9][cell % 9] = cell / 9 % 3 == cell % 3 ? 0.5 : 0.1);
        assertThat(Seriation.order(similarity)).extracting(item -> item % 3).containsExactly(0, 0, 0, 1, 1, 1, 2, 2, 2);
    }
}
