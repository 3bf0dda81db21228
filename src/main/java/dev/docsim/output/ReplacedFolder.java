package dev.docsim.output;

import dev.docsim.UserError;
import dev.docsim.engine.Engine;
import dev.docsim.engine.MoveSequence;
import dev.docsim.engine.Permissions;
import dev.docsim.engine.Shutdown;
import dev.docsim.engine.Storage;
import dev.docsim.output.format.Format;
import dev.docsim.result.Result;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A result folder at the user's own path, which may hold an earlier result and other people's files. */
final class ReplacedFolder implements Destination {
    /** While files are swapped, this lists the old and the new ones, so that a run killed then can be overwritten. */
    private static final String SWAP_MANIFEST = ".swapping.json";

    /** Holds the previous result's files during the swap. Only a swap that succeeds deletes such a directory. */
    private static final String BACKUP_PREFIX = StagingFolder.PREFIX + "replaced-";

    private final Engine engine;
    private final Storage storage;
    private final FileSystem system;
    private final Path folder;
    private final Format format;
    private final boolean overwrite;

    ReplacedFolder(Engine engine, Path folder, Format format, boolean overwrite, List<String> inputs)
            throws IOException {
        this.engine = engine;
        this.storage = engine.storage();
        this.system = storage.fileSystem(folder);
        this.folder = folder;
        this.format = format;
        this.overwrite = overwrite;
        OutputChecks.checkUnread(storage, folder, earlierFiles(), inputs);
    }

    /** The files of the earlier result, all inside the folder. Refuses a location that may not be replaced. */
    private List<String> earlierFiles() throws IOException {
        if (!system.exists(folder)) {
            return List.of();
        }
        if (!system.getFileStatus(folder).isDirectory()) {
            throw new UserError(
                    Storage.display(folder) + " is a file. Name a folder, or a file with an extension such as .csv.");
        }
        if (system.listStatus(folder, path -> !path.getName().startsWith(StagingFolder.PREFIX)).length == 0) {
            return List.of();
        }
        Optional<Manifest> earlier = Manifest.read(storage, new Path(folder, SWAP_MANIFEST));
        earlier = earlier.isPresent() ? earlier : Manifest.read(storage, new Path(folder, Manifest.NAME));
        if (earlier.isEmpty()) {
            throw new UserError(Storage.display(folder)
                    + " has files that docsim did not write, which not even --overwrite replaces. "
                    + "Choose a new or empty folder as --output.");
        }
        if (!overwrite) {
            throw OutputChecks.taken(folder, OutputOptions.OUTPUT);
        }
        List<String> files =
                earlier.get().files().stream().filter(ReplacedFolder::isInside).toList();
        Path real = Storage.followLinks(folder);
        for (String name : files) {
            if (!Storage.followLinks(new Path(folder, name)).equals(new Path(real, name))) {
                throw new UserError(Storage.display(new Path(folder, name))
                        + " has become a link, or is behind one. Move the link, or choose another --output.");
            }
        }
        return files;
    }

    @Override
    public Published publish(Result result) throws IOException {
        boolean existed = system.exists(folder);
        try (StagingFolder staging = new StagingFolder(storage, folder)) {
            for (String earlier : earlierFiles()) {
                staging.keepAsPrivateAs(new Path(folder, earlier));
            }
            ResultFolder staged = new ResultFolder(engine, staging.folder());
            swap(staging.folder(), staged.write(result, format, Map.of()));
            return new Published(Storage.display(folder), staged.escapedFormulaCells());
        } finally {
            if (!existed) {
                ResultFolder.deleteIfEmpty(system, folder);
            }
        }
    }

    private void swap(Path staged, Manifest manifest) throws IOException {
        List<String> earlier = earlierFiles();
        for (String file : manifest.files()) {
            if (!earlier.contains(file) && system.exists(new Path(folder, file))) {
                throw new UserError(Storage.display(new Path(folder, file))
                        + " is in the way, and docsim did not write it. Move it, or choose another --output.");
            }
        }
        List<String> both = Stream.concat(earlier.stream(), manifest.files().stream())
                .distinct()
                .toList();
        inheritPermissions(staged, manifest.files(), earlier);
        manifest.withFiles(both).write(storage, new Path(staged, SWAP_MANIFEST));
        Path backup = new Path(folder, BACKUP_PREFIX + UUID.randomUUID());
        try {
            Shutdown.deferDuring(() -> {
                MoveSequence.run(storage, backup, moves -> moveFiles(moves, staged, backup, earlier, manifest));
                system.delete(new Path(folder, SWAP_MANIFEST), false);
            });
            for (FileStatus obsolete :
                    system.listStatus(folder, path -> path.getName().startsWith(BACKUP_PREFIX))) {
                system.delete(obsolete.getPath(), true);
            }
        } finally {
            // A failure here must not hide the one that names the backup.
            IOUtils.closeQuietly((Closeable) () -> {
                deleteEmptyTables(folder, both);
                deleteEmptyTables(backup, earlier);
                ResultFolder.deleteIfEmpty(system, backup);
            });
        }
    }

    /** The previous manifest moves first and the new one last, so no manifest ever describes a mix of results. */
    private void moveFiles(MoveSequence moves, Path staged, Path backup, List<String> previousFiles, Manifest manifest)
            throws IOException {
        if (system.exists(new Path(folder, SWAP_MANIFEST))) {
            storage.replace(new Path(staged, SWAP_MANIFEST), new Path(folder, SWAP_MANIFEST));
        } else {
            moves.move(new Path(staged, SWAP_MANIFEST), new Path(folder, SWAP_MANIFEST));
        }
        for (String name :
                Stream.concat(Stream.of(Manifest.NAME), previousFiles.stream()).toList()) {
            Path file = new Path(folder, name);
            if (system.exists(file)) {
                system.mkdirs(backup);
                Permissions.restrictLike(system, file, backup);
                moves.move(file, new Path(backup, name));
            }
        }
        for (String name : manifest.files()) {
            moves.move(new Path(staged, name), new Path(folder, name));
        }
        moves.move(new Path(staged, Manifest.NAME), new Path(folder, Manifest.NAME));
    }

    /** Deletes the empty subdirectories of {@code directory} that hold, or held, one of {@code files}. */
    private void deleteEmptyTables(Path directory, List<String> files) throws IOException {
        for (Path table : files.stream()
                .map(name -> new Path(directory, name).getParent())
                .filter(parent -> !parent.equals(directory))
                .distinct()
                .toList()) {
            ResultFolder.deleteIfEmpty(system, table);
        }
    }

    /** Whether a name from a manifest, which anyone could have edited, stays inside the folder. */
    private static boolean isInside(String name) {
        return name.matches("\\w[\\w.-]*(/\\w[\\w.-]*)?");
    }

    /** A file that replaces none of its own name takes the permissions of the earlier result's first part. */
    private void inheritPermissions(Path staged, List<String> files, List<String> earlier) throws IOException {
        if (system.exists(new Path(folder, Manifest.NAME))) {
            Permissions.copy(system, new Path(folder, Manifest.NAME), new Path(staged, Manifest.NAME));
        }
        for (String file : files) {
            Path original = new Path(folder, earlier.isEmpty() || earlier.contains(file) ? file : earlier.get(0));
            if (system.exists(original)) {
                Permissions.copy(system, original, new Path(staged, file));
            }
        }
    }
}
