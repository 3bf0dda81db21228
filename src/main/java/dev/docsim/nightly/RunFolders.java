package dev.docsim.nightly;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.UserError;
import dev.docsim.engine.Storage;
import dev.docsim.output.Manifest;
import dev.docsim.output.OutputChecks;
import dev.docsim.output.OutputOptions;
import dev.docsim.output.ResultFolder;
import dev.docsim.output.StagingFolder;
import dev.docsim.output.StoredResult;
import dev.docsim.state.StateFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A job's output: dated run folders, and {@code LATEST}, which names the newest finished one.
 *
 * <p>There is no lock, which a killed run would leave behind. Each run writes only its own folder. The folder
 * listing decides which run is the newest, and every run sets {@code LATEST} from that listing.
 */
final class RunFolders {
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HHmmss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Pattern NAME_PATTERN = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d{6}\\.\\d{6}Z");

    /** Marks a folder as docsim's while it has no manifest: before it is finished, and while it is deleted. */
    private static final String UNFINISHED = ".unfinished";

    private static final Pattern OWN_FILE = Pattern.compile(
            "\\w+/\\.?part-\\d{5,}\\.[\\w.-]+|report\\.html|\\.(LATEST|report\\.html|manifest\\.json)\\.[\\w-]+");

    /** A finished run. */
    record Run(Path folder, Manifest manifest) {
        StateFiles openState(Storage storage) {
            return StateFiles.of(storage, folder, manifest);
        }
    }

    private final Storage storage;
    private final FileSystem fs;
    private final Path runs;
    private final Path latest;

    RunFolders(Storage storage, Path output) throws IOException {
        this.storage = storage;
        this.fs = storage.fileSystem(output);
        runs = new Path(output, StoredResult.RUNS);
        latest = new Path(output, StoredResult.LATEST);
        OutputChecks.checkWritable(storage, OutputOptions.OUTPUT, new Path(runs, "next"));
        if (fs.exists(latest)
                && folders().isEmpty()
                && !NAME_PATTERN.matcher(readLatest()).matches()) {
            throw new UserError(Storage.display(latest) + " is not docsim's. Move it, or choose another output.");
        }
    }

    /** Newest first. */
    private List<Path> folders() throws IOException {
        if (!fs.exists(runs)) {
            return List.of();
        }
        return Arrays.stream(fs.listStatus(runs))
                .filter(status -> status.isDirectory()
                        && NAME_PATTERN.matcher(status.getPath().getName()).matches())
                .map(FileStatus::getPath)
                .sorted(Comparator.comparing(Path::getName).reversed())
                .toList();
    }

    Optional<Run> newest() throws IOException {
        return newest(1).stream().findFirst();
    }

    /** Up to so many finished runs, newest first. */
    List<Run> newest(int count) throws IOException {
        List<Run> found = new ArrayList<>();
        for (Path folder : folders()) {
            if (found.size() < count) {
                Manifest.read(storage, new Path(folder, Manifest.NAME))
                        .ifPresent(manifest -> found.add(new Run(folder, manifest)));
            }
        }
        return found;
    }

    /** Whether each of the run's files is there, and of the size that its manifest gives. */
    boolean isIntact(Run run) throws IOException {
        Map<String, Long> sizes = run.manifest().bytes();
        return sizes != null && files(run.folder()).entrySet().containsAll(sizes.entrySet());
    }

    /** The folder for a run. It sorts after the one that the run built on, even if the clock has been set back. */
    Path nextFolder(Instant start, Optional<Run> last) throws IOException {
        Instant time = last.map(run -> NAME.parse(run.folder().getName(), Instant::from))
                .filter(start::isBefore)
                .orElse(start);
        while (fs.exists(new Path(runs, NAME.format(time)))) {
            time = time.plus(1, ChronoUnit.MICROS);
        }
        return new Path(runs, NAME.format(time));
    }

    /** Creates the folder, and fails if another run already has. */
    void begin(Path folder) throws IOException {
        fs.create(new Path(folder, UNFINISHED), false).close();
    }

    /** Marks a folder as finished once it has its manifest, and updates {@code LATEST}. */
    void finish(Path folder) throws IOException {
        fs.delete(new Path(folder, UNFINISHED), false);
        repairLatest();
    }

    /** Points {@code LATEST} at the newest run. It checks again after writing, as another may have finished. */
    void repairLatest() throws IOException {
        for (Optional<Run> run = newest();
                run.isPresent() && !run.get().folder().getName().equals(readLatest());
                run = newest()) {
            Path folder = run.get().folder();
            storage.publish(latest, (folder.getName() + "\n").getBytes(UTF_8), folder);
        }
    }

    private String readLatest() throws IOException {
        try {
            return new String(storage.read(latest), UTF_8).strip();
        } catch (FileNotFoundException none) {
            return "";
        }
    }

    /** Deletes the finished runs beyond the newest and {@code keep} more, and the leftovers of killed runs. */
    void prune(int keep) throws IOException {
        int finished = 0;
        for (Path folder : folders()) {
            Path marker = new Path(folder, UNFINISHED);
            if (Manifest.read(storage, new Path(folder, Manifest.NAME)).isPresent()) {
                if (++finished > keep + 1 && !folder.getName().equals(readLatest())) {
                    storage.replace(new Path(folder, Manifest.NAME), marker);
                    discard(folder);
                }
            } else if (fs.exists(marker) && StagingFolder.isStale(fs, folder)) {
                discard(folder);
            }
        }
    }

    /** Deletes docsim's files from a folder without a manifest. Other files stay, and the folder with them. */
    void discard(Path folder) throws IOException {
        if (fs.exists(new Path(folder, Manifest.NAME))) {
            return;
        }
        for (String name : files(folder).keySet()) {
            if (OWN_FILE.matcher(name).matches()) {
                fs.delete(new Path(folder, name), false);
            }
        }
        for (FileStatus table : fs.listStatus(folder)) {
            if (table.isDirectory()) {
                ResultFolder.deleteIfEmpty(fs, table.getPath());
            }
        }
        fs.delete(new Path(folder, UNFINISHED), false);
        ResultFolder.deleteIfEmpty(fs, folder);
    }

    /** The size of each file in a run's folder or its tables, by its path there. */
    private Map<String, Long> files(Path folder) throws IOException {
        Map<String, Long> files = new HashMap<>();
        for (FileStatus entry : fs.listStatus(folder)) {
            String prefix = entry.isDirectory() ? entry.getPath().getName() + "/" : "";
            FileStatus[] contents = entry.isDirectory() ? fs.listStatus(entry.getPath()) : new FileStatus[] {entry};
            for (FileStatus file : contents) {
                files.put(prefix + file.getPath().getName(), file.getLen());
            }
        }
        return files;
    }
}
