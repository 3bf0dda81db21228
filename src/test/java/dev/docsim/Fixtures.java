package dev.docsim;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Files for tests. */
public final class Fixtures {
    public static final List<String> PLAIN = List.of("--terms", "words", "--stop-words", "none");
    /** Cuts a corpus of some tens of short texts into several partitions. */
    public static final List<String> SMALL_PARTITIONS = List.of("--partition-bytes", "2000");

    public static final String SAMPLE = "data-sample/corpus";
    private static final ObjectMapper JSON = new ObjectMapper();

    private Fixtures() {}

    /** A new folder that the next build removes. */
    public static Path scratch() {
        try {
            return Files.createTempDirectory(Files.createDirectories(Path.of("target/scratch")), "test")
                    .toAbsolutePath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path write(Path file, byte[] content) {
        try {
            Files.createDirectories(file.getParent());
            return Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path write(Path file, String content) {
        return write(file, content.getBytes(UTF_8));
    }

    public static Path file(String name, String content) {
        return write(scratch().resolve(name), content);
    }

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A JSON Lines file of texts by id. */
    public static Path corpus(Map<String, String> texts) {
        return file("corpus.jsonl", jsonLines(texts));
    }

    public static String jsonLines(Map<String, String> texts) {
        return texts.entrySet().stream()
                .map(text -> JSON.createObjectNode().put("id", text.getKey()).put("text", text.getValue()) + "\n")
                .collect(Collectors.joining());
    }

    public static JsonNode manifest(Path folder) {
        try {
            return JSON.readTree(folder.resolve("manifest.json").toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The rows of a result folder's table in CSV, without the headers. */
    public static List<List<String>> table(Path folder) {
        return files(folder).stream()
                .flatMap(name -> Run.parse(read(folder.resolve(name))).stream().skip(1))
                .toList();
    }

    /** Every file below a folder, hidden ones too, sorted. */
    public static List<String> files(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Skewed words with many ties, copies, an empty text, a word in every other text, and ids beyond ASCII. */
    public static Map<String, String> randomTexts(long seed, int size) {
        Random random = new Random(seed);
        int vocabulary = 3 + random.nextInt(120);
        List<String> prefixes = List.of("d", "D", "é", "\uFB01", "\uD83D\uDE00");
        List<String> texts = new ArrayList<>(List.of(""));
        while (texts.size() < size) {
            texts.add(
                    random.nextInt(6) == 0
                            ? texts.get(random.nextInt(texts.size()))
                            : Stream.generate(() -> "w" + (int) Math.pow(vocabulary, random.nextDouble()))
                                    .limit(random.nextInt(14))
                                    .collect(Collectors.joining(
                                            " ", "every ", random.nextInt(4) == 0 ? " u" + texts.size() : "")));
        }
        Map<String, String> byId = new LinkedHashMap<>();
        texts.forEach(text -> byId.put(prefixes.get(random.nextInt(prefixes.size())) + byId.size(), text));
        return byId;
    }
}
