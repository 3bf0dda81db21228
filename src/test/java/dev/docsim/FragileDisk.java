package dev.docsim;

import dev.docsim.engine.LocalDisk;
import java.io.IOException;
import java.net.URI;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** The local disk under the scheme {@code fragile}, where a test can step in before each change. */
public final class FragileDisk extends LocalDisk {
    public static final String SETTING = "spark.hadoop.fs.fragile.impl";

    /** In another JVM, a pattern of the step before which it stops at the {@link Tripwire}. */
    public static final String STOP_AT = "fragile.stop";

    private static volatile Fault fault = step -> {
        if (step.matches(System.getProperty(STOP_AT, ""))) {
            Tripwire.trip();
        }
    };

    private static volatile Fault onRead = step -> {};

    /** Null only while the superclass's constructor runs. */
    private final @Nullable URI uri;

    public FragileDisk() {
        this(URI.create("fragile:///"));
    }

    FragileDisk(URI uri) {
        this.uri = uri;
    }

    public static <T> T withReads(Fault planted, Supplier<T> work) {
        onRead = planted;
        try {
            return work.get();
        } finally {
            onRead = step -> {};
        }
    }

    /** Sees each step, such as {@code rename LATEST}, before it is taken. */
    public interface Fault {
        void before(String step) throws IOException;
    }

    public static <T> T with(Fault planted, Supplier<T> work) {
        Fault usual = fault;
        fault = planted;
        try {
            return work.get();
        } finally {
            fault = usual;
        }
    }

    @Override
    public URI getUri() {
        return uri == null ? super.getUri() : uri;
    }

    @Override
    public FSDataOutputStream create(
            Path file,
            FsPermission permission,
            boolean overwrite,
            int buffer,
            short replication,
            long block,
            Progressable progress)
            throws IOException {
        fault.before("create " + file);
        return super.create(file, permission, overwrite, buffer, replication, block, progress);
    }

    @Override
    public FSDataOutputStream create(
            Path file, boolean overwrite, int buffer, short replication, long block, Progressable progress)
            throws IOException {
        fault.before("create " + file);
        return super.create(file, overwrite, buffer, replication, block, progress);
    }

    /** Without the permissions, which Hadoop can look up only under its own scheme. */
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        FileStatus local = super.getFileStatus(path);
        return new FileStatus(
                local.getLen(), local.isDirectory(), 1, 1 << 20, local.getModificationTime(), local.getPath());
    }

    /** It is the step {@code open FILE}, and each read is the step {@code read FILE}. */
    @Override
    public FSDataInputStream open(Path file, int buffer) throws IOException {
        onRead.before("open " + file);
        FSDataInputStream in = super.open(file, buffer);
        return new FSDataInputStream(new FSInputStream() {
            @Override
            public int read() throws IOException {
                onRead.before("read " + file);
                return in.read();
            }

            @Override
            public int read(byte[] bytes, int from, int length) throws IOException {
                onRead.before("read " + file);
                return in.read(bytes, from, length);
            }

            @Override
            public void seek(long position) throws IOException {
                in.seek(position);
            }

            @Override
            public long getPos() throws IOException {
                return in.getPos();
            }

            @Override
            public boolean seekToNewSource(long position) {
                return false;
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        });
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        fault.before("rename " + to);
        return super.rename(from, to);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        fault.before("delete " + path);
        return super.delete(path, recursive);
    }
}
