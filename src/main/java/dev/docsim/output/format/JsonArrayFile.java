package dev.docsim.output.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.engine.Storage;
import dev.docsim.result.Rows;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** One JSON array, with an element on each line. Its parts are JSON Lines. */
public record JsonArrayFile(PartFormat<Rows> lines) implements PartFormat<Rows> {
    @Override
    public String extension() {
        return lines.extension();
    }

    @Override
    public long writePart(Storage storage, Path part, boolean withHeader, Iterator<Rows> batches) throws IOException {
        return lines.writePart(storage, part, withHeader, batches);
    }

    @Override
    public Path join(Storage storage, List<Path> parts, Path whole) throws IOException {
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(storage.fileSystem(whole).create(whole), UTF_8))) {
            out.write('[');
            String separator = "\n";
            for (Path part : parts) {
                try (BufferedReader in = new BufferedReader(new InputStreamReader(storage.open(part), UTF_8))) {
                    for (String line = in.readLine(); line != null; line = in.readLine()) {
                        out.append(separator).append(line);
                        separator = ",\n";
                    }
                }
            }
            out.write("\n]\n");
        }
        return whole;
    }
}
