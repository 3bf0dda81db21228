package dev.docsim.command;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.nightly.Nights;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/** The same rows under any settings, from one pass over the text. */
class RepeatabilityTest {
    /** Each command, with the options that take other ways through the code. The second word is its input. */
    private static final List<String> COMMANDS = List.of(
            "neighbors texts.csv --measure=spearman,jaccard",
            "neighbors texts.csv --lsa=6",
            "neighbors texts.csv --distinct=0.9 --candidates=n%3=0 --keep-columns=n",
            "neighbors texts.csv --top-k=2 --measure=cosine,bidirectional --word-similarity=pmi",
            "neighbors few.csv --against=texts.csv",
            "matrix texts.csv --min-score=0.9",
            "matrix few.csv --square=true",
            "vectors texts.csv --weighting=term-depth",
            "explain texts.csv id-a=1 id-b=2 --lsa=6",
            "duplicates texts.csv --min-score=0.7",
            "cluster texts.csv --clusters=7",
            "classify few.csv --against=texts.csv",
            "score pairs.csv --measure=cosine,soft-cosine --word-similarity=lcs",
            "evaluate texts.csv --preset=topics --sample=100",
            "evaluate pairs.csv --preset=documents --sample=100 --train=pairs.csv");

    /** The same rows in an order of the seed's choice. */
    private static Path inputs(long seed) {
        Path folder = Fixtures.scratch();
        List<String> texts = List.copyOf(Fixtures.randomTexts(1, 700).values());
        BiConsumer<String, Stream<String>> save = (name, rows) -> {
            List<String> lines = rows.collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(lines.subList(1, lines.size()), new Random(seed));
            Fixtures.write(folder.resolve(name), String.join("\n", lines));
        };
        IntFunction<String> document = i ->
                i == 0 ? "id,label,n,text" : i + "," + texts.get(i).length() % 3 + "," + 7 * i + "," + texts.get(i);
        save.accept("texts.csv", IntStream.range(0, 700).mapToObj(document));
        save.accept("few.csv", IntStream.range(0, 200).mapToObj(document));
        save.accept(
                "pairs.csv",
                IntStream.range(0, 400)
                        .mapToObj(i -> i == 0
                                ? "id,label,text_a,text_b"
                                : i + "," + i % 2 + "," + texts.get(i) + "," + texts.get(i + 300)));
        return folder;
    }

    /** The rows of {@code score} follow its input's order, so they are sorted here. */
    private static List<List<String>> comparable(String command, List<List<String>> rows) {
        assertThat(rows).as(command).isNotEmpty();
        return command.startsWith("score")
                ? rows.stream().sorted(Comparator.comparing(row -> row.get(0))).toList()
                : rows;
    }

    private static List<List<String>> run(String command, Path inputs, Object... options) {
        List<String> words = List.of(command.replaceAll("\\w+\\.csv", inputs + "/$0")
                .replaceAll("id-.=", "")
                .split(" "));
        return comparable(command, docsim(words, PLAIN, List.of(options)).rows());
    }

    private static List<List<String>> runAsJob(String command, Path inputs) {
        String[] words = command.split(" ");
        Path output = Fixtures.scratch();
        Path job = Fixtures.write(
                inputs.resolve("job.conf"),
                Stream.concat(
                                Stream.of(
                                        "command=" + words[0],
                                        "input=" + words[1],
                                        "terms=words",
                                        "stop-words=none",
                                        "format=csv",
                                        "partition-bytes=25000"),
                                Stream.of(words).skip(2))
                        .map(option -> option.replaceFirst("^(?:--)?([\\w-]+)=(.*)", "$1 = \"$2\""))
                        .collect(Collectors.joining("\n")));
        docsim("run", job, "--output", output).succeeded();
        return comparable(command, Fixtures.table(Nights.latest(output).resolve(words[0])));
    }

    @Test
    void coresPartitionsSerializerAndInputOrderChangeNothing() {
        Map<String, List<List<String>>> expected = new HashMap<>();
        Path first = inputs(1);
        Run.withSpark(Map.of("spark.master", "local[1]"), () -> {
            COMMANDS.forEach(command -> expected.put(command, run(command, first)));
            return expected;
        });

        // With next to no memory for storage, whatever is cached goes through the serializer too.
        Map<String, String> kryo = Map.of(
                "spark.master",
                "local[4]",
                "spark.serializer",
                "org.apache.spark.serializer.KryoSerializer",
                "spark.memory.fraction",
                "0.001");
        Path second = inputs(2);
        Run.withSpark(
                kryo,
                () -> assertThat(COMMANDS)
                        .allSatisfy(command -> assertThat(
                                        run(command, second, "--partition-bytes", 10_000, "--block-size", 300))
                                .isEqualTo(expected.get(command))));

        Path third = inputs(3);
        assertThat(COMMANDS)
                .allSatisfy(command -> assertThat(runAsJob(command, third)).isEqualTo(expected.get(command)));
    }

    @Test
    void thePartitionSizeIsHeeded() {
        Path result = Fixtures.scratch().resolve("result");
        docsim("vectors", inputs(1).resolve("texts.csv"), PLAIN, "--partition-bytes", 10_000, "--output", result)
                .succeeded();

        assertThat(Fixtures.files(result.resolve("vectors"))).hasSizeGreaterThan(5);
    }

    @Test
    void aTurkishLocaleChangesNothing() {
        Path corpus = Fixtures.corpus(Map.of("I", "INDIGO Islands IN Iceland", "i", "indigo islands in India"));
        List<Object> command = List.of(
                "vectors", corpus, "--terms", "LEMMAS,stems,words,chars,noun-phrases", "--weighting", "log-tfidf");
        Run expected = docsim(command);
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            assertThat(docsim(command).out()).isEqualTo(expected.out()).contains("I,words,indigo,1,0.4054651");
        } finally {
            Locale.setDefault(before);
        }
    }

    /** Texts reach the analyzer only through the sort's shuffle, so a second analysis would read them from it again. */
    @Test
    void eachDocumentIsAnalyzedOnce() {
        Map<String, String> uncompressed = Map.of("spark.master", "local[2]", "spark.shuffle.compress", "false");
        assertThat(Run.withSpark(
                        uncompressed, () -> Assertions.assertDoesNotThrow(RepeatabilityTest::textsReadFromTheShuffle)))
                .isEqualTo(20);
    }

    private static long textsReadFromTheShuffle() throws Exception {
        int padding = 100_000;
        Map<String, String> texts = new TreeMap<>(Fixtures.randomTexts(2, 20));
        texts.replaceAll((id, text) -> text + " ".repeat(padding));
        AtomicLong bytesRead = new AtomicLong();
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                bytesRead.addAndGet(end.taskMetrics().shuffleReadMetrics().totalBytesRead());
            }
        };
        SparkContext spark = Run.engine().spark().sc();
        spark.listenerBus().waitUntilEmpty();
        spark.addSparkListener(listener);
        Path result = Fixtures.scratch().resolve("result");
        docsim(
                        "neighbors",
                        Fixtures.corpus(texts),
                        "--measure",
                        "cosine,spearman",
                        "--block-size",
                        5,
                        "--output",
                        result)
                .succeeded();
        spark.listenerBus().waitUntilEmpty();
        spark.removeSparkListener(listener);

        assertThat(Fixtures.manifest(result).at("/counts/analyzed").asInt()).isEqualTo(20);
        return bytesRead.get() / padding;
    }
}
