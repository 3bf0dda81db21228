package dev.docsim.input.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.engine.Rdds;
import dev.docsim.input.Input;
import dev.docsim.input.InputReader;
import dev.docsim.input.document.Document;
import dev.docsim.input.file.InputOptions;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.Side;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FilePieceTest {
    @Test
    void aLargeFileOfLinesIsReadByManyTasksWithTheSameRowsAndNumbers() {
        Random random = new Random(1);
        List<String> lines = IntStream.range(0, 9000)
                .mapToObj(i -> i + "é".repeat(i == 4000 ? 7_000_000 : random.nextInt(3000)))
                .toList();
        StringBuilder content = new StringBuilder("\uFEFF");
        lines.forEach(
                line -> content.append(line).append(List.of("\n", "\r\n", "\r").get(random.nextInt(3))));
        Path file = Fixtures.file("a.txt", content.toString());
        InputSettings settings =
                InputSettings.of(Options.of(Option.declaredIn(InputOptions.class), Map.of("input-format", "lines")));

        Input input = new InputReader(Run.engine(), settings).documents(file.toString(), Side.INPUT);
        List<Document> documents = Rdds.collectAll(input.batches());
        input.release().run();
        assertThat(input.batches().getNumPartitions()).isGreaterThan(2);
        assertThat(documents.stream()
                        .map(each ->
                                each.info().id() + " " + each.info().location().line() + " "
                                        + each.contentAsText().hashCode()))
                .containsExactlyElementsOf(IntStream.range(0, lines.size())
                        .mapToObj(i ->
                                (i + 1) + " " + (i + 1) + " " + lines.get(i).hashCode())
                        .toList());
    }

    @Test
    void aLargeParquetFileIsReadByManyTasksAndCanBeCopied() {
        Path table = Fixtures.scratch().resolve("table");
        Run.engine()
                .tables()
                .session()
                .range(0, 3000, 1, 1)
                .selectExpr("cast(id % 2000 AS string) AS text", "repeat(sha2(cast(id AS string), 256), 150) AS unused")
                .write()
                .options(Map.of("parquet.block.size", "3000000", "compression", "none"))
                .parquet(table.toString());
        InputSettings settings = InputSettings.of(Options.of(Option.declaredIn(InputOptions.class), Map.of()));

        Input input = new InputReader(Run.engine(), settings).documents(table.toString(), Side.INPUT);

        assertThat(input.batches().getNumPartitions()).isGreaterThan(2);
        assertThat(Rdds.collectAll(input.batches()).stream()
                        .map(each -> each.info().location().line() + " " + each.contentAsText()))
                .containsExactlyElementsOf(IntStream.range(0, 3000)
                        .mapToObj(i -> (i + 1) + " " + i % 2000)
                        .toList());
        Path kept = table.resolveSibling("kept.parquet");
        Run.docsim("duplicates", table, "--kept", kept).succeeded();
        assertThat(Run.engine()
                        .tables()
                        .session()
                        .read()
                        .parquet(kept.toString())
                        .collectAsList())
                .extracting(row -> row.getString(0))
                .doesNotHaveDuplicates()
                .hasSize(2000);
    }
}
