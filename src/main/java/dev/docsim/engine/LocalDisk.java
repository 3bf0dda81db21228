package dev.docsim.engine;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local file system without checksum files. Hadoop's checksums also fail on a colon in a name. */
public class LocalDisk extends RawLocalFileSystem {
    /** Leaves permissions to the umask: Hadoop would start a chmod process for each file. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    /** Hadoop's own stream reports a failed write as an {@link Error} without the path. */
    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission permission)
            throws IOException {
        File file = pathToFile(path);
        try {
            return new NamedOutputStream(new FileOutputStream(file, append), file.getPath());
        } catch (FileNotFoundException cannotCreate) {
            throw addPathIfDiskFull(cannotCreate, path);
        }
    }

    /** Flushes a file to the disk first, so that a power cut cannot leave a published name without its content. */
    @Override
    public boolean rename(Path from, Path to) throws IOException {
        if (pathToFile(from).isFile()) {
            try (FileChannel file = FileChannel.open(pathToFile(from).toPath())) {
                file.force(false);
            } catch (IOException e) {
                // A network file system may report a full disk only now.
                throw addPathIfDiskFull(e, from);
            }
        }
        // Hadoop's rename would fall back on a copy, which a reader could see half done.
        return pathToFile(from).renameTo(pathToFile(to));
    }

    private IOException addPathIfDiskFull(IOException failure, Path path) {
        return SystemErrors.isDiskFull(failure)
                ? new FileSystemException(pathToFile(path).getPath(), null, failure.getMessage())
                : failure;
    }
}
