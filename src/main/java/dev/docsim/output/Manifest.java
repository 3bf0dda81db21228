package dev.docsim.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docsim.UserError;
import dev.docsim.Version;
import dev.docsim.engine.Storage;
import dev.docsim.result.Result;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The file that a result folder gets last, which marks it as complete. {@code docs/formats.md} specifies it.
 *
 * @param state fingerprints by which a job's next run knows what it can reuse; empty for other commands
 * @param files everything else that docsim wrote, by its path in the folder
 * @param bytes the size of each of those files; null in a manifest from before version 0.3
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Manifest(
        int format,
        String generator,
        String command,
        String created,
        Map<String, String> options,
        String kernel,
        Map<String, Long> counts,
        Map<String, Double> seconds,
        Map<String, String> state,
        List<String> files,
        @Nullable Map<String, Long> bytes) {
    public static final String NAME = "manifest.json";
    private static final int FORMAT = 1;
    private static final String PRODUCT = "docsim ";

    static Manifest of(Result result, Map<String, Double> seconds, Map<String, String> state, Map<String, Long> bytes) {
        return new Manifest(
                FORMAT,
                PRODUCT + Version.get(),
                result.command(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                result.options(),
                result.kernel(),
                result.counts(),
                seconds,
                new TreeMap<>(state),
                List.copyOf(bytes.keySet()),
                bytes);
    }

    /** Empty if the file is missing, incomplete, or not written by docsim. */
    public static Optional<Manifest> read(Storage storage, Path file) throws IOException {
        try {
            ObjectMapper json = new ObjectMapper();
            JsonNode tree = json.readTree(storage.read(file));
            if (!tree.path("generator").asText().startsWith(PRODUCT)) {
                return Optional.empty();
            }
            if (tree.path("format").asInt() > FORMAT) {
                throw new UserError(
                        Storage.display(file) + " was written by a newer docsim. Upgrade, or choose another output.");
            }
            return Optional.of(json.treeToValue(tree, Manifest.class));
        } catch (FileNotFoundException | JsonProcessingException absentOrForeign) {
            return Optional.empty();
        }
    }

    public long count(String name) {
        return counts.getOrDefault(name, 0L);
    }

    public boolean writtenByThisRelease() {
        return generator.equals(PRODUCT + Version.get());
    }

    Manifest withFiles(List<String> others) {
        return new Manifest(
                format, generator, command, created, options, kernel, counts, seconds, state, others, bytes);
    }

    void write(Storage storage, Path file) throws IOException {
        String json = new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n";
        storage.publish(file, json.getBytes(UTF_8), file.getParent());
    }
}
