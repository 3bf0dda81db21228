package dev.docsim.output;

import dev.docsim.engine.Engine;
import dev.docsim.output.format.Format;
import dev.docsim.report.Report;
import dev.docsim.result.Result;
import dev.docsim.result.ResultTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Writes a result's tables into a new folder, and its manifest last. */
public final class ResultFolder {

    private final Engine engine;
    private final Path folder;

    /** Each file's size, by its path in the folder. */
    private final Map<String, Long> files = new LinkedHashMap<>();

    private long escapedFormulaCells;

    public ResultFolder(Engine engine, Path folder) {
        this.engine = engine;
        this.folder = folder;
    }

    /** Adds files that are already written, with their sizes, to those that the manifest lists. */
    public void list(Map<String, Long> written) {
        files.putAll(written);
    }

    /** Writes the tables, the report and the manifest, which completes the folder. */
    public Manifest write(Result result, Format format, Map<String, String> state) throws IOException {
        engine.stages().time("publish", () -> {
            add(result.command(), result.table(), format);
            add("documents", result.documents().get(), format);
            return add("vocabulary", result.vocabulary().get(), format);
        });
        Supplier<Report> report = result.report();
        if (report != null) {
            Map<String, Object> run = new HashMap<>(Map.of(
                    "command", result.command(),
                    "answer", result.answer(),
                    "options", result.options(),
                    "counts", result.counts(),
                    "seconds", engine.stages().seconds()));
            files.putAll(engine.stages().time("report", () -> {
                run.putAll(result.pageFacts().get());
                return report.get().write(engine, folder, run);
            }));
        }
        Manifest manifest = Manifest.of(result, engine.stages().seconds(), state, files);
        manifest.write(engine.storage(), new Path(folder, Manifest.NAME));
        return manifest;
    }

    private PartFiles add(String name, ResultTable table, Format format) throws IOException {
        PartFiles parts = PartFiles.write(
                engine.storage(),
                table.batches(),
                new Path(folder, name),
                format.of(table.columns()),
                PartFiles.Headers.EACH);
        parts.sizes().forEach((file, size) -> files.put(name + "/" + file.getName(), size));
        escapedFormulaCells += parts.escapedFormulaCells();
        return parts;
    }

    public long escapedFormulaCells() {
        return escapedFormulaCells;
    }

    public static void deleteIfEmpty(FileSystem system, Path folder) throws IOException {
        if (system.exists(folder) && system.listStatus(folder).length == 0) {
            system.delete(folder, false);
        }
    }
}
