package dev.docsim.command.evaluate;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TruthTest {
    private static String value(Run run, String metric) {
        return run.rows().stream()
                .filter(row -> row.get(1).equals(metric))
                .findFirst()
                .orElseThrow()
                .get(2);
    }

    /** Twenty true pairs: sixteen are equal, two share a word with each other, and two only with a wrong record. */
    @ParameterizedTest
    @ValueSource(strings = {"left id;right id;note\n", ""})
    void twoListsAreJudgedByWhatMatchAssigns(String header) {
        Map<String, String> left = new TreeMap<>();
        Map<String, String> right = new TreeMap<>();
        StringBuilder truth = new StringBuilder(header);
        for (int i = 0; i < 20; i++) {
            left.put("l" + i, "a%d b%d".formatted(i, i));
            right.put(
                    "r" + i,
                    i < 16
                            ? left.get("l" + i)
                            : i < 18 ? "a%d b%d c%d".formatted(i, i, i) : "a%d d%d e%d".formatted(37 - i, i, i));
            truth.append((header.isEmpty() ? "l%d; r%d; x\n" : "l%d;r%d;x\n").formatted(i, i));
        }
        List<Object> inputs = List.of(Fixtures.corpus(left), "--against", Fixtures.corpus(right));
        Run run = docsim(
                "evaluate",
                inputs,
                "--truth",
                Fixtures.file("truth.csv", truth + "gone;r1;x\n"),
                "--preset",
                "documents",
                "--terms",
                "words");
        assertThat(Stream.of("top-1", "recall@10", "precision", "recall", "f1").map(metric -> value(run, metric)))
                .containsExactly("0.900000", "0.900000", "1.000000", "0.900000", "0.947368");
        String options = "--preset documents --terms words --min-score " + value(run, "threshold");
        assertThat(run.err()).contains("Best by f1: " + options, "Left out 1 pair", "'gone'");
        assertThat(docsim("match", inputs, List.of(options.split(" "))).err()).contains("Matched 18 of 20");
    }

    @Test
    void oneListIsJudgedAsDuplicatesWithWeightedColumns() {
        Path records = Fixtures.file(
                "a.csv",
                IntStream.range(0, 40)
                        .mapToObj(i -> "r%d,title%d,author%d\n".formatted(i, i / 2, i / 4))
                        .collect(Collectors.joining("", "id,title,author\n", "")));
        Path truth = Fixtures.file(
                "truth.jsonl",
                IntStream.range(0, 20)
                        .mapToObj(i -> "{\"a\": \"r%d\", \"b\": \"r%d\"}\n".formatted(2 * i + 1, 2 * i))
                        .collect(Collectors.joining()));
        Run run =
                docsim("evaluate", records, "--truth", truth, "--text-column", "title:2,author", "--preset", "records");
        assertThat(value(run, "f1")).isEqualTo("1.000000");
        docsim(
                        "evaluate",
                        records,
                        "--truth",
                        Fixtures.file("t.csv", "a,b\n1,2\n3,4\n"),
                        "--text-column",
                        "title",
                        "--preset",
                        "records")
                .refused("not there", "--id-column");
    }

    @Test
    void theThresholdForYesOrNoCanBePastedIntoScore() {
        Path pairs = Fixtures.file("a.csv", "text_a,text_b,label\n" + "a b,a b,yes\na b,a c,no\n".repeat(10));
        Run run = docsim("evaluate", pairs, "--preset", "near-copies", "--shingle-size", 1);
        assertThat(run.err()).contains("--min-score 0.666667");
        assertThat(docsim(
                                "score",
                                pairs,
                                "--preset",
                                "near-copies",
                                "--shingle-size",
                                1,
                                "--min-score",
                                value(run, "threshold"))
                        .column("label"))
                .hasSize(10)
                .containsOnly("yes");
    }
}
