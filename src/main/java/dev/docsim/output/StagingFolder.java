package dev.docsim.output;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.docsim.engine.Permissions;
import dev.docsim.engine.Shutdown;
import dev.docsim.engine.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/**
 * A hidden folder in which a result is built. It is deleted when the run ends or is interrupted. If the run is killed,
 * the next one that writes there deletes it.
 */
public final class StagingFolder implements Closeable {
    /** The prefix of every temporary file and folder beside a result. */
    public static final String PREFIX = ".docsim-";

    private static final Pattern OWN_NAME = Pattern.compile(Pattern.quote(PREFIX) + "[0-9a-f-]{32,36}");

    /** On a local disk, the run holds a lock on this file, which the system releases when the process dies. */
    private static final String LOCK = "lock";

    /** This process's folders, whose locks must not be tested: closing a second channel would release the lock. */
    private static final Set<String> OWN_FOLDERS = ConcurrentHashMap.newKeySet();

    private final FileSystem system;
    private final Path folder;
    private final @Nullable FileChannel lock;
    private final Runnable onShutdown = this::deleteQuietly;

    StagingFolder(Storage storage, Path parent) throws IOException {
        system = storage.fileSystem(parent);
        folder = new Path(parent, PREFIX + UUID.randomUUID());
        OWN_FOLDERS.add(folder.getName());
        // Hooks run by falling priority, and Hadoop's own closes the file systems.
        ShutdownHookManager.get().addShutdownHook(onShutdown, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
        if (!system.mkdirs(folder)) {
            throw new IOException("Could not make a folder in " + Storage.display(parent));
        }
        lock = Storage.isLocal(folder) ? lock(Storage.localFile(folder).toPath()) : null;
        for (FileStatus other : system.listStatus(
                parent, path -> OWN_NAME.matcher(path.getName()).matches() && !OWN_FOLDERS.contains(path.getName()))) {
            IOUtils.closeQuietly((Closeable) () -> deleteIfAbandoned(other));
        }
    }

    /** The lock file gets its name only once it is locked, so a mount without locks has none. */
    private static FileChannel lock(java.nio.file.Path folder) throws IOException {
        java.nio.file.Path pending = folder.resolve(LOCK + ".new");
        FileChannel channel = FileChannel.open(pending, CREATE_NEW, WRITE);
        IOUtils.closeQuietly((Closeable) () -> {
            channel.lock();
            Files.move(pending, folder.resolve(LOCK));
        });
        return channel;
    }

    private void deleteIfAbandoned(FileStatus other) throws IOException {
        Path lockFile = new Path(other.getPath(), LOCK);
        boolean abandoned;
        if (Storage.isLocal(lockFile) && system.exists(lockFile)) {
            try (FileChannel channel =
                    FileChannel.open(Storage.localFile(lockFile).toPath(), WRITE)) {
                abandoned = channel.tryLock() != null;
            }
        } else {
            abandoned = isStale(system, other.getPath());
        }
        if (abandoned) {
            system.delete(other.getPath(), true);
        }
    }

    /** Whether nothing has been written there for a day. A publishing run writes constantly, so this one has died. */
    public static boolean isStale(FileSystem system, Path path) throws IOException {
        long dayAgo = Instant.now().minus(Duration.ofDays(1)).toEpochMilli();
        FileStatus status = system.getFileStatus(path);
        FileStatus[] entries = status.isDirectory() ? system.listStatus(path) : new FileStatus[0];
        for (FileStatus entry : entries) {
            if (!isStale(system, entry.getPath())) {
                return false;
            }
        }
        return entries.length > 0 || status.getModificationTime() < dayAgo;
    }

    /** Makes the folder as private as a file that it will replace, for as long as its content is there. */
    void keepAsPrivateAs(Path replaced) throws IOException {
        if (system.exists(replaced)) {
            Permissions.restrictLike(system, replaced, folder);
        }
    }

    Path folder() {
        return folder;
    }

    private void deleteQuietly() {
        IOUtils.closeQuietly((Closeable) () -> system.delete(folder, true));
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(lock);
        deleteQuietly();
        OWN_FOLDERS.remove(folder.getName());
        Shutdown.removeHook(onShutdown);
    }
}
