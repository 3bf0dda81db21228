package dev.docsim.cli;

import dev.docsim.engine.DiskSpace;
import dev.docsim.engine.WriteException;
import dev.docsim.output.StagingFolder;
import java.io.File;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkThrowable;
import org.jspecify.annotations.Nullable;

/** Names the location of a full disk. The libraries' exceptions have no path, so their stack traces decide. */
final class DiskFullMessage {
    private DiskFullMessage() {}

    /** The {@code sparkSettings} are those of {@code --conf}. */
    static String create(Throwable failure, Map<String, String> sparkSettings) {
        SparkConf conf = new SparkConf();
        sparkSettings.forEach(conf::set);
        List<String> localDirectories = DiskSpace.getLocalDirectories(conf);
        String target = findTarget(failure).orElse("");
        if (target.equals(WriteException.STANDARD_OUTPUT)) {
            return format("standard output", "redirect it to another disk");
        }
        boolean isTemporary = new File(target).equals(new File(DiskSpace.getTemporaryDirectory()));
        boolean isSparkLocal = target.isEmpty()
                ? isThrownIn(failure, "org.apache.spark.storage.", "org.apache.spark.shuffle.")
                : !isTemporary && localDirectories.stream().map(File::new).anyMatch(new File(target)::equals);
        if (isSparkLocal) {
            return format(
                    conf.get("spark.master", "local").startsWith("local")
                            ? "Spark's local directory " + String.join(",", localDirectories)
                            : "Spark's local directory on an executor or the driver",
                    System.getenv("SPARK_LOCAL_DIRS") == null
                            ? "add --conf spark.local.dir=DIRECTORY"
                            : "change SPARK_LOCAL_DIRS");
        }
        if (!target.isEmpty() && !isTemporary) {
            // The staging directory no longer exists.
            return format(StringUtils.substringBefore(target, "/" + StagingFolder.PREFIX), "use another disk");
        }
        if (isThrownIn(failure, "org.apache.hadoop.fs.")) {
            return format("the output, or of Hadoop's buffer directory hadoop.tmp.dir", "use another disk");
        }
        return format(
                "the temporary directory " + DiskSpace.getTemporaryDirectory(),
                "set DOCSIM_JAVA_OPTS=-Djava.io.tmpdir=DIRECTORY");
    }

    private static Optional<String> findTarget(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .flatMap(cause -> Stream.ofNullable(getTarget(cause)))
                .findFirst();
    }

    private static @Nullable String getTarget(Throwable cause) {
        if (cause instanceof WriteException write) {
            return write.getTarget();
        }
        if (cause instanceof SparkThrowable sqlError && isThrownIn(cause, "org.apache.hadoop.fs.")) {
            // The directory of a table that Spark SQL writes.
            return sqlError.getMessageParameters().get("path");
        }
        return cause instanceof FileSystemException fileError ? fileError.getFile() : null;
    }

    private static boolean isThrownIn(Throwable failure, String... packagePrefixes) {
        return Arrays.stream(ExceptionUtils.getRootCause(failure).getStackTrace())
                .anyMatch(frame -> Stream.of(packagePrefixes).anyMatch(frame.getClassName()::startsWith));
    }

    private static String format(String location, String remedy) {
        return "No space left on the disk of " + location + ". Free some space, or " + remedy + ".";
    }
}
