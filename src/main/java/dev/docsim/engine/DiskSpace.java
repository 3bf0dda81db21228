package dev.docsim.engine;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.spark.SparkConf;

/** Detects a full disk before a run's work begins. */
public final class DiskSpace {
    /** Room for a native compression library, whose loader reports a full disk without the cause. */
    private static final int MIN_TEMPORARY_BYTES = 1 << 20;

    private DiskSpace() {}

    public static String getTemporaryDirectory() {
        return System.getProperty("java.io.tmpdir");
    }

    /** Returns the directories for shuffle files and cached blocks, as Spark chooses them outside YARN. */
    public static List<String> getLocalDirectories(SparkConf conf) {
        String directories = Objects.requireNonNullElse(
                System.getenv("SPARK_LOCAL_DIRS"), conf.get("spark.local.dir", getTemporaryDirectory()));
        return List.of(directories.split(",", -1));
    }

    /** Checks the directories that Spark writes to in local mode. */
    static void checkScratchDirectories(SparkConf conf) {
        getLocalDirectories(conf).forEach(directory -> check(new File(directory), 1));
        check(new File(getTemporaryDirectory()), MIN_TEMPORARY_BYTES);
    }

    /**
     * Throws a {@link WriteException} if the disk of {@code path}, which need not exist, cannot take a new file of
     * {@code byteCount} bytes. Only a write shows that: the reported free space ignores inodes and reserved blocks.
     */
    public static void check(File path, int byteCount) {
        File directory = path.getAbsoluteFile();
        while (!directory.isDirectory() && directory.getParentFile() != null) {
            directory = directory.getParentFile();
        }
        try {
            Path probe = Files.createTempFile(directory.toPath(), ".docsim-", ".probe");
            try {
                Files.write(probe, new byte[directory.getUsableSpace() < byteCount ? byteCount : 0]);
            } finally {
                Files.delete(probe);
            }
        } catch (IOException failure) {
            // The first real write reports any other failure.
            if (SystemErrors.isDiskFull(failure)) {
                throw new WriteException(path.getPath(), failure);
            }
        }
    }
}
