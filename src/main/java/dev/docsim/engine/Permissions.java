package dev.docsim.engine;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;

/** Keeps a file that replaces another from being readable by more people. */
public final class Permissions {
    private Permissions() {}

    /** Gives a file the permissions and the group of another, and on a local disk its owner where that is allowed. */
    public static void copy(FileSystem system, Path original, Path file) throws IOException {
        if (system instanceof LocalDisk disk) {
            copyLocal(disk.pathToFile(original).toPath(), disk.pathToFile(file).toPath());
            return;
        }
        apply(system, system.getFileStatus(original), file);
    }

    /** Gives {@code file} the mode and the group of the status {@code expected}. */
    public static void apply(FileSystem system, FileStatus expected, Path file) throws IOException {
        FileStatus present = system.getFileStatus(file);
        FsPermission mode = expected.getPermission();
        try {
            if (!present.getGroup().equals(expected.getGroup())) {
                system.setOwner(file, null, expected.getGroup());
            }
        } catch (IOException notAMember) {
            mode = new FsPermission(mode.getUserAction(), FsAction.NONE, mode.getOtherAction());
        }
        if (!present.getPermission().equals(mode)) {
            system.setPermission(file, mode);
        }
    }

    /** Makes a folder private to its owner if the original file is not readable by others. */
    public static void restrictLike(FileSystem system, Path original, Path folder) throws IOException {
        if (system instanceof LocalDisk disk) {
            java.nio.file.Path file = disk.pathToFile(original).toPath();
            if (Files.getFileAttributeView(file, PosixFileAttributeView.class) != null
                    && !Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)) {
                Files.setPosixFilePermissions(
                        disk.pathToFile(folder).toPath(), PosixFilePermissions.fromString("rwx------"));
            }
        } else if (!system.getFileStatus(original)
                .getPermission()
                .getOtherAction()
                .implies(FsAction.READ)) {
            system.setPermission(folder, new FsPermission(FsAction.ALL, FsAction.NONE, FsAction.NONE));
        }
    }

    private static void copyLocal(java.nio.file.Path original, java.nio.file.Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        PosixFileAttributes wanted = Files.readAttributes(original, PosixFileAttributes.class);
        Set<PosixFilePermission> mode = new HashSet<>(wanted.permissions());
        try {
            view.setGroup(wanted.group());
            view.setOwner(wanted.owner());
        } catch (FileSystemException notAllowed) {
            if (!view.readAttributes().group().equals(wanted.group())) {
                mode.removeAll(PosixFilePermissions.fromString("---rwx---"));
            }
        }
        // Some mounts fix the mode of all files, and refuse any change.
        if (!view.readAttributes().permissions().equals(mode)) {
            view.setPermissions(mode);
        }
    }
}
