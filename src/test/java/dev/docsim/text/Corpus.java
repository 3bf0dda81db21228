package dev.docsim.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Reads the {@code text} fields of a JSON Lines file, gzipped or not. */
public final class Corpus {
    private Corpus() {}

    public static List<String> read(Path file, int skip, int count) throws IOException {
        ObjectMapper json = new ObjectMapper();
        try (InputStream raw = Files.newInputStream(file);
                InputStream bytes = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw;
                BufferedReader reader = new BufferedReader(new InputStreamReader(bytes, UTF_8))) {
            List<String> texts = new ArrayList<>();
            for (String line : reader.lines().skip(skip).limit(count).toList()) {
                texts.add(json.readTree(line).path("text").asText());
            }
            return texts;
        }
    }
}
