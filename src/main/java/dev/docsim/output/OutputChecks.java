package dev.docsim.output;

import dev.docsim.UserError;
import dev.docsim.engine.Glob;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.InputLinks;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.SqlLocations;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Checks that an output location can be written, and does not overlap an input. */
public final class OutputChecks {
    /** Extensions that ask for one file. Any other dot may well be part of a folder's name, as in "related.v2". */
    private static final Pattern FILE_EXTENSION = Pattern.compile(
            "(?i).*\\.(csv|tsv|tab|psv|txt|text|md|log|dat|jsonl?|ndjson|xml|ya?ml|html?|pdf|docx?|xls[xmb]?|ods|"
                    + "numbers|parquet|pq|orc|avro|arrow|feather|ipc|h5|hdf5?|np[yz]|pkl|pickle|rds|db|sqlite3?|"
                    + "duckdb|sql|gz|bz2|xz|zst|lz4|zip|tar|tgz|7z|png|svg)");

    private OutputChecks() {}

    /** Refuses to create a folder whose name has a file extension. */
    public static void checkFolderName(Storage storage, String location, String remedy) throws IOException {
        Path path = storage.locate(location);
        if (SqlLocations.isSql(location)) {
            throw new UserError("--output " + location + " names a table. " + remedy);
        }
        if (FILE_EXTENSION.matcher(location).matches()
                && !storage.fileSystem(path).exists(path)) {
            throw new UserError(
                    "--output " + location + " names a type of file that this run does not write. " + remedy);
        }
    }

    /** Refuses an output that is an input, is inside one, or matches an input pattern. */
    public static void checkNoOverlap(Storage storage, Option<String> option, String output, List<String> inputs)
            throws IOException {
        String target = resolved(storage.locate(output));
        for (String input : inputs) {
            String source = resolved(storage.locate(input));
            if (source.equals(target)) {
                throw wouldReplace(option, output, input);
            }
            if (isMatched(storage, input, storage.locate(output))) {
                throw new UserError(option + " " + output + " matches the input " + input
                        + ". Choose an output that the pattern does not.");
            }
            if (target.startsWith(source.endsWith("/") ? source : source + "/")) {
                throw new UserError(option + " " + output + " is inside the input " + input
                        + ", so the next run would read this result as documents. Choose an output outside it.");
            }
        }
    }

    /** Refuses to replace a local {@code file} that an input reaches through a symbolic or a hard link. */
    public static void checkNotLinked(Storage storage, Option<String> option, Path file, Options options)
            throws IOException {
        if (Storage.isLocal(file) && Storage.localFile(file).isFile()) {
            Optional<String> input = InputLinks.findSameFile(
                    storage, options, Storage.localFile(file).toPath());
            if (input.isPresent()) {
                throw wouldReplace(option, options.get(option), input.get());
            }
        }
    }

    /** Refuses to replace these files of a folder if an input is one of them, holds one, or matches one. */
    static void checkUnread(Storage storage, Path folder, List<String> files, List<String> inputs) throws IOException {
        for (String input : inputs) {
            String source = resolved(storage.locate(input)) + "/";
            for (String name : files) {
                Path file = new Path(folder, name);
                if ((resolved(file) + "/").startsWith(source) || isMatched(storage, input, file)) {
                    throw wouldReplace(OutputOptions.OUTPUT, Storage.display(folder), input);
                }
            }
        }
    }

    private static UserError wouldReplace(Option<String> option, String output, String input) {
        return new UserError(option + " " + output + " would replace the input " + input + ". Choose another output.");
    }

    /** Whether the input is a pattern that matches this path, or a folder above it. */
    private static boolean isMatched(Storage storage, String input, Path path) throws IOException {
        Path pattern = storage.locate(input);
        if (storage.fileSystem(pattern).exists(pattern)) {
            return false;
        }
        // Compared as written and with links resolved, since a link may come before or after the first wildcard.
        return matches(pattern, path) || matches(new Path(resolved(pattern)), new Path(resolved(path)));
    }

    private static boolean matches(Path pattern, Path path) {
        return Glob.parse(pattern.toString())
                .filter(glob -> glob.includes(path.toString()))
                .isPresent();
    }

    /** Whether the first location is the second, or is inside it. */
    public static boolean isWithin(Storage storage, String inner, String outer) throws IOException {
        return (resolved(storage.locate(inner)) + "/").startsWith(resolved(storage.locate(outer)) + "/");
    }

    private static String resolved(Path path) throws IOException {
        return Storage.display(Storage.followLinks(path));
    }

    /** Refuses a path that cannot be made, without making it. */
    public static void checkWritable(Storage storage, Option<String> option, Path path) throws IOException {
        FileSystem system = storage.fileSystem(path);
        Path existing = system.exists(path) && system.getFileStatus(path).isDirectory() ? path : path.getParent();
        while (existing.getParent() != null && !system.exists(existing)) {
            existing = existing.getParent();
        }
        boolean forbidden =
                Storage.isLocal(existing) && !Storage.localFile(existing).canWrite();
        if (forbidden || !system.getFileStatus(existing).isDirectory()) {
            throw new UserError("Cannot write " + Storage.display(path) + ": " + Storage.display(existing)
                    + (forbidden ? " is read-only" : " is not a folder") + ". Choose another " + option + ".");
        }
    }

    static UserError taken(Path path, Option<String> option) {
        return new UserError(
                Storage.display(path) + " exists. Add --overwrite to replace it, or choose another " + option + ".");
    }
}
