package dev.docsim.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.UserError;
import dev.docsim.engine.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A finished result folder, opened for reading. It needs no Spark. */
public record StoredResult(Storage storage, Path folder, Manifest manifest) {
    /** In a job's output, the folder of the runs. */
    public static final String RUNS = "runs";

    /** In a job's output, the file that names the newest finished run. */
    public static final String LATEST = "LATEST";

    /** Whether the location is a job's output or a result folder. */
    public static boolean isAt(Storage storage, String location) throws IOException {
        Path folder = storage.locate(location);
        FileSystem system = storage.fileSystem(folder);
        return system.exists(folder)
                && system.getFileStatus(folder).isDirectory()
                && ((system.exists(new Path(folder, LATEST)) && system.exists(new Path(folder, RUNS)))
                        || Manifest.read(storage, new Path(folder, Manifest.NAME))
                                .isPresent());
    }

    /** Opens a result folder, or the latest run in a job's output. */
    public static StoredResult open(Storage storage, String location) throws IOException {
        Path folder = storage.locate(location);
        FileSystem system = storage.fileSystem(folder);
        if (!system.exists(folder)) {
            throw new UserError(location + " does not exist. Check the path.");
        }
        if (!system.getFileStatus(folder).isDirectory()) {
            throw new UserError(location + " is a file. Name a result folder, or a job's output.");
        }
        if (system.exists(new Path(folder, LATEST))) {
            String name = new String(storage.read(new Path(folder, LATEST)), UTF_8).strip();
            if (!name.matches("\\w[\\w.-]*")) {
                throw new UserError(
                        location + "/" + LATEST + " names no run. Name one of the folders in " + RUNS + "/.");
            }
            folder = new Path(new Path(folder, RUNS), name);
        }
        Optional<Manifest> manifest = Manifest.read(storage, new Path(folder, Manifest.NAME));
        if (manifest.isEmpty()) {
            throw new UserError(Storage.display(folder) + " has no " + Manifest.NAME
                    + " of docsim's, so it is no finished result. Name a result folder, or a job's output.");
        }
        return new StoredResult(storage, folder, manifest.get());
    }

    /** Opens one of the folder's tables. The command's own has the command's name. */
    public StoredTable table(String name) throws IOException {
        Map<String, Long> sizes = manifest.bytes();
        List<Path> parts = new ArrayList<>();
        for (String file : manifest.files()) {
            if (file.matches(Pattern.quote(name) + "/part-\\d+\\.(csv|tsv|jsonl|parquet)")) {
                Path part = new Path(folder, file);
                FileSystem system = storage.fileSystem(part);
                if (!system.exists(part)
                        || (sizes != null
                                && !Objects.equals(
                                        sizes.get(file),
                                        system.getFileStatus(part).getLen()))) {
                    throw new UserError(Storage.display(part)
                            + " is missing or has been changed. Restore it, or run docsim again.");
                }
                parts.add(part);
            }
        }
        if (parts.isEmpty()) {
            throw new UserError(Storage.display(folder) + " has no table '" + name + "'. Run docsim again.");
        }
        return new StoredTable(storage, parts);
    }
}
