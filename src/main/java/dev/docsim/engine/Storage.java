package dev.docsim.engine;

import dev.docsim.UserError;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Files on any Hadoop file system, from the driver or from a task. */
public final class Storage implements Serializable {
    private static final Pattern HAS_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+://|file:/");

    private static final String HADOOP_PREFIX = "spark.hadoop.";
    private static final String BACKUP_SUFFIX = ".docsim-replaced";
    private static final int MAX_LINK_HOPS = 40;

    /** Schemes under which a write is atomic, and a rename is a copy. */
    private static final Set<String> OBJECT_STORES = Set.of("s3", "s3a", "gs", "oss", "obs", "cosn");

    private static final Configuration LOCAL_CONFIGURATION = localConfiguration();

    /** Shared, because Hadoop is slow to create a file system and a folder may have millions of files. */
    private static final FileSystem LOCAL_DISK = localDisk();

    private final ConfigurationSupplier hadoopConfiguration;

    /** What relative local paths are resolved against; null for the JVM's working directory. */
    private final @Nullable String workingDirectory;

    private interface ConfigurationSupplier extends Supplier<Configuration>, Serializable {}

    private Storage(ConfigurationSupplier hadoopConfiguration) {
        this(hadoopConfiguration, null);
    }

    private Storage(ConfigurationSupplier hadoopConfiguration, @Nullable String workingDirectory) {
        this.hadoopConfiguration = hadoopConfiguration;
        this.workingDirectory = workingDirectory;
    }

    Storage withWorkingDirectory(String directory) {
        return new Storage(hadoopConfiguration, directory);
    }

    static Storage of(JavaSparkContext spark) {
        BroadcastValue<SerializableConfiguration> broadcast =
                new BroadcastValue<>(spark, new SerializableConfiguration(spark.hadoopConfiguration()));
        return new Storage(() -> broadcast.get().value());
    }

    /** For the driver alone, with the Hadoop settings that spark-submit and these Spark settings hold. */
    public static Storage withoutSpark(Map<String, String> sparkSettings) {
        SparkConf conf = new SparkConf();
        sparkSettings.forEach(conf::set);
        Configuration configuration = new Configuration();
        for (Tuple2<String, String> setting : conf.getAllWithPrefix(HADOOP_PREFIX)) {
            configuration.set(setting._1(), setting._2());
        }
        // Hadoop would otherwise cache this file system, and ignore the job's own settings for it.
        Stream.of("hdfs", "s3a")
                .forEach(scheme -> configuration.setBoolean("fs." + scheme + ".impl.disable.cache", true));
        return new Storage(() -> configuration);
    }

    private static Configuration localConfiguration() {
        Configuration local = new Configuration(false);
        local.setClass("fs.file.impl", LocalDisk.class, FileSystem.class);
        local.setClassLoader(LocalDisk.class.getClassLoader());
        local.setBoolean("fs.file.impl.disable.cache", true);
        return local;
    }

    private static FileSystem localDisk() {
        try {
            return FileSystem.get(URI.create("file:///"), LOCAL_CONFIGURATION);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Only local paths get {@link LocalDisk}: other file systems need Hadoop's local one for their buffer files. */
    public Configuration configuration(Path path) {
        return isLocal(path) ? LOCAL_CONFIGURATION : hadoopConfiguration.get();
    }

    /** The path that a user means. Without a scheme it is on the default file system, and a colon is part of a name. */
    public Path locate(String location) throws IOException {
        if (location.isEmpty()) {
            throw new UserError("A path is empty. Check the arguments, and any variable in them.");
        }
        try {
            Path path = hasScheme(location) ? new Path(location) : new Path(null, null, location);
            Path qualified = fileSystem(path).makeQualified(path);
            return workingDirectory != null && !path.isAbsolute() && isLocal(qualified)
                    ? new Path(new Path("file", null, workingDirectory), path)
                    : qualified;
        } catch (UnsupportedFileSystemException e) {
            throw new UserError(location + ": no file system is installed for this scheme. Check the path.");
        }
    }

    public static boolean hasScheme(String location) {
        return HAS_SCHEME.matcher(location).lookingAt();
    }

    public FileSystem fileSystem(Path path) throws IOException {
        return isLocal(path) ? LOCAL_DISK : path.getFileSystem(hadoopConfiguration.get());
    }

    public static boolean isLocal(Path path) {
        return "file".equals(path.toUri().getScheme());
    }

    /** The file that a {@linkplain #isLocal local} path names. */
    public static File localFile(Path path) {
        return new File(path.toUri().getPath());
    }

    /** Resolves every symbolic link in a local path. The target need not exist. */
    public static Path followLinks(Path path) throws IOException {
        if (!isLocal(path)) {
            return path;
        }
        java.nio.file.Path real = localFile(path).getCanonicalFile().toPath();
        // A link that remains is dangling or circular.
        for (int hops = 0; Files.isSymbolicLink(real) && hops < MAX_LINK_HOPS; hops++) {
            File target = real.resolveSibling(Files.readSymbolicLink(real)).toFile();
            real = target.getCanonicalFile().toPath();
        }
        return new Path("file", null, real.toString());
    }

    /** Whether two locations are one file, folder or pattern. */
    public boolean isSame(String location, String other) throws IOException {
        return followLinks(locate(location)).equals(followLinks(locate(other)));
    }

    /** The path as a user would write it. */
    public static String display(Path path) {
        return isLocal(path) ? path.toUri().getPath() : path.toString();
    }

    public InputStream open(Path file) throws IOException {
        return fileSystem(file).open(file);
    }

    public byte[] read(Path file) throws IOException {
        try (InputStream in = open(file)) {
            return in.readAllBytes();
        }
    }

    public void write(Path file, byte[] content) throws IOException {
        try (OutputStream out = fileSystem(file).create(file)) {
            out.write(content);
        }
    }

    /**
     * Writes a small file so that an earlier one of its name is never missing. It is renamed from a hidden file in the
     * {@code scratch} folder, or written in place where the file system cannot rename over a file.
     */
    public void publish(Path file, byte[] content, Path scratch) throws IOException {
        if (OBJECT_STORES.contains(file.toUri().getScheme())) {
            write(file, content);
            return;
        }
        Path unfinished = new Path(scratch, "." + file.getName() + "." + UUID.randomUUID());
        write(unfinished, content);
        if (!renameOver(unfinished, file)) {
            write(file, content);
            fileSystem(file).delete(unfinished, false);
        }
    }

    /**
     * Moves a file over another, whose permissions it takes. That is one step on a local disk and on HDFS. Elsewhere
     * the other file is first moved to a hidden backup beside it, and moved back if the second move fails.
     */
    public void replace(Path from, Path to) throws IOException {
        if (canRenameOver(to)) {
            renameOver(from, to);
            return;
        }
        FileSystem system = fileSystem(to);
        Path backup = new Path(to.getParent(), new Path(null, null, "./." + to.getName() + BACKUP_SUFFIX));
        MoveSequence.run(this, backup, moves -> {
            if (system.exists(to)) {
                Permissions.copy(system, to, from);
                // A killed run may have left its backup.
                system.delete(backup, false);
                moves.move(to, backup);
            }
            moves.move(from, to);
        });
    }

    private boolean canRenameOver(Path file) throws IOException {
        return isHdfs(file) || fileSystem(file) instanceof LocalDisk;
    }

    private static boolean isHdfs(Path path) {
        return Set.of("hdfs", "viewfs").contains(path.toUri().getScheme());
    }

    /** Returns false, with nothing changed, where the name is taken and the file system cannot rename over a file. */
    private boolean renameOver(Path from, Path to) throws IOException {
        FileSystem system = fileSystem(to);
        boolean taken = system.exists(to);
        if (taken) {
            Permissions.copy(system, to, from);
        }
        if (isHdfs(to)) {
            FileContext.getFileContext(to.toUri(), configuration(to)).rename(from, to, Options.Rename.OVERWRITE);
        } else if (taken && !canRenameOver(to)) {
            return false;
        } else {
            move(from, to);
        }
        return true;
    }

    /** Moves a file or folder to a name that is free. */
    public void move(Path from, Path to) throws IOException {
        if (!fileSystem(from).rename(from, to)) {
            throw new IOException("Could not move " + display(from) + " to " + display(to));
        }
    }
}
