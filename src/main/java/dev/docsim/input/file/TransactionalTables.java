package dev.docsim.input.file;

import dev.docsim.UserError;
import dev.docsim.engine.Engine;
import dev.docsim.engine.SqlTables;
import dev.docsim.engine.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Delta, Iceberg and Hudi tables. Their files still hold deleted rows, and only their logs say which, so they are read
 * by their own connectors or not at all.
 */
final class TransactionalTables {
    /** A kind of table, and where it keeps its log below its own folder. */
    private record Kind(String name, String logFolder, Pattern logFile) {
        Kind(String name, String logFolder, String logFile) {
            this(name, logFolder, Pattern.compile("(^|/)" + Pattern.quote(logFolder) + "/" + logFile));
        }

        boolean isLog(String path) {
            return path.contains(logFolder) && logFile.matcher(path).find();
        }
    }

    private static final Kind DELTA = new Kind("Delta", "_delta_log", "");
    private static final Kind ICEBERG = new Kind("Iceberg", "metadata", "[^/]*\\.metadata\\.json(\\.gz)?$");
    private static final List<Kind> KINDS = List.of(DELTA, ICEBERG, new Kind("Hudi", ".hoodie", ""));

    private TransactionalTables() {}

    /** Empty unless the location is the folder of a Delta or an Iceberg table. */
    static Optional<Dataset<Row>> open(Engine engine, String location) throws IOException {
        Storage storage = engine.storage();
        Path folder = storage.locate(location);
        if (!storage.fileSystem(folder).exists(folder)
                || !storage.fileSystem(folder).getFileStatus(folder).isDirectory()) {
            return Optional.empty();
        }
        String spark = engine.spark().version().replaceFirst("^(\\d+\\.\\d+).*", "$1");
        if (hasLog(storage, new Path(folder, DELTA.logFolder), DELTA)) {
            requireConnector(location, DELTA, SqlTables.DELTA_EXTENSION, "io.delta:delta-spark_" + spark + "_2.13");
            return Optional.of(load(engine, location, DELTA));
        }
        if (hasLog(storage, new Path(folder, ICEBERG.logFolder), ICEBERG)) {
            requireConnector(
                    location,
                    ICEBERG,
                    "org.apache.iceberg.spark.source.IcebergSource",
                    "org.apache.iceberg:iceberg-spark-runtime-" + spark + "_2.13");
            if (!storage.fileSystem(folder).exists(new Path(folder, "metadata/version-hint.text"))) {
                throw new UserError(
                        location + " is an Iceberg table whose current version only its catalog knows. Name "
                                + "it as table:CATALOG.DATABASE.NAME.");
            }
            return Optional.of(load(engine, location, ICEBERG));
        }
        return Optional.empty();
    }

    private static void requireConnector(String location, Kind kind, String connector, String artifact) {
        if (!SqlTables.hasClass(connector)) {
            throw new UserError(
                    location + " is a table in the " + kind.name + " format, whose connector is not on the class path. "
                            + "Run docsim.jar with spark-submit --packages " + artifact + ":VERSION.");
        }
    }

    private static Dataset<Row> load(Engine engine, String location, Kind kind) {
        return SqlTables.checked(
                location,
                () -> engine.tables()
                        .session()
                        .read()
                        .format(kind.name.toLowerCase(Locale.ROOT))
                        .load(engine.storage().locate(location).toString()));
    }

    /**
     * Looks for a transaction log among the files and in the folders above any Parquet file, since the input may name
     * only a table's data.
     */
    static void refuse(Storage storage, String location, List<SourceFile> files) throws IOException {
        for (SourceFile file : files) {
            for (Kind kind : KINDS) {
                if (kind.isLog(file.name())) {
                    throw refusal(location, kind);
                }
            }
        }
        for (Path folder : listPossibleRoots(files, file -> InputFormat.of(file) == InputFormat.PARQUET)) {
            for (Kind kind : KINDS) {
                if (hasLog(storage, new Path(folder, kind.logFolder), kind)) {
                    throw refusal(location, kind);
                }
            }
        }
    }

    /** Returns the directories above the {@code files} that match {@code isTableFile}. */
    static Set<Path> listPossibleRoots(List<SourceFile> files, Predicate<SourceFile> isTableFile) {
        Set<Path> directories = new LinkedHashSet<>();
        for (SourceFile file : files) {
            Path ancestor = isTableFile.test(file) ? file.path().getParent() : null;
            while (ancestor != null && directories.add(ancestor)) {
                ancestor = ancestor.getParent();
            }
        }
        // A partition directory is never a table's root, and there may be thousands.
        directories.removeIf(directory -> directory.getName().contains("="));
        return directories;
    }

    private static boolean hasLog(Storage storage, Path logFolder, Kind kind) throws IOException {
        try {
            RemoteIterator<FileStatus> entries = storage.fileSystem(logFolder).listStatusIterator(logFolder);
            while (entries.hasNext()) {
                if (kind.isLog(kind.logFolder + "/" + entries.next().getPath().getName())) {
                    return true;
                }
            }
            return false;
        } catch (FileNotFoundException | AccessDeniedException | AccessControlException absentOrForbidden) {
            return false;
        }
    }

    private static UserError refusal(String location, Kind kind) {
        return new UserError(location + " has files of a table in the " + kind.name
                + " format, which still hold its deleted and replaced rows. Name the table "
                + (kind.equals(DELTA) || kind.equals(ICEBERG) ? "by its own folder, or " : "") + "as table:NAME.");
    }
}
