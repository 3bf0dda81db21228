package dev.docsim.input.file;

import dev.docsim.UserError;
import dev.docsim.engine.Engine;
import dev.docsim.engine.SqlPlans;
import dev.docsim.engine.Storage;
import dev.docsim.option.Options;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The paths that a run reads, which no output may replace. */
public final class InputPaths {
    private InputPaths() {}

    /**
     * Returns the paths and patterns in {@code options}, and those paths behind their tables, queries and Datasets
     * that overlap {@code output}. The others are left out, since only their connectors may have access to them.
     */
    public static List<String> listForOutput(Engine engine, Options options, String output) throws IOException {
        List<String> paths = new ArrayList<>();
        for (String location : listLocations(options)) {
            Optional<Dataset<Row>> dataset = engine.tables().find(location);
            if (dataset.isEmpty()) {
                paths.add(location);
            }
            for (String path : dataset.map(SqlPlans::listRootPaths).orElse(List.of())) {
                if (overlaps(engine.storage(), path, output)) {
                    paths.add(path);
                }
            }
        }
        return paths;
    }

    /** Whether one path equals or contains the other. It opens no file system that a path names by its scheme. */
    public static boolean overlaps(Storage storage, String first, String second) throws IOException {
        String firstPrefix = toCanonicalPrefix(storage, first);
        String secondPrefix = toCanonicalPrefix(storage, second);
        return firstPrefix.startsWith(secondPrefix) || secondPrefix.startsWith(firstPrefix);
    }

    private static String toCanonicalPrefix(Storage storage, String location) throws IOException {
        Path path = Storage.hasScheme(location) ? new Path(location) : storage.locate(location);
        return StringUtils.stripEnd(Storage.followLinks(path).toString(), "/").replaceFirst("^s3[an]:", "s3:") + "/";
    }

    /** Returns the values of all input options: paths, patterns, tables, queries and the names of Datasets. */
    public static List<String> listLocations(Options options) {
        List<String> locations = new ArrayList<>(options.inputPaths().values());
        options.sqlLocations().forEach((optionName, location) -> {
            if (!optionName.equals("output")) {
                locations.add(location);
            }
        });
        return locations;
    }

    /** Returns the files that the path or pattern {@code location} names. */
    public static List<SourceFile> listFiles(Storage storage, String location, Options options) throws IOException {
        try {
            return Listing.of(storage, location, options.get(InputOptions.FOLLOW_LINKS));
        } catch (UserError notListable) {
            // The location is no path, as "-" is not, or the input's reader reports the error.
            return List.of();
        }
    }
}
