package dev.docsim.input.file;

import static dev.docsim.input.file.InputOptions.COLUMNS;
import static dev.docsim.input.file.InputOptions.ENCODING;
import static dev.docsim.input.file.InputOptions.ID_COLUMN;
import static dev.docsim.input.file.InputOptions.LABEL_COLUMN;
import static dev.docsim.input.file.InputOptions.TEXT_COLUMN;
import static java.util.Objects.requireNonNullElse;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Storage;
import dev.docsim.option.Option;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * An input's files, and their format.
 *
 * @param location as the user wrote it
 * @param dataset null unless Spark SQL reads the input. It then has no files, and its columns have types as in Parquet
 */
public record InputFiles(
        String location,
        InputFormat format,
        List<SourceFile> files,
        @Nullable Dataset<Row> dataset) {
    InputFiles(String location, InputFormat format, List<SourceFile> files) {
        this(location, format, files, null);
    }

    public static InputFiles find(Engine engine, String location, InputSettings settings, Side side)
            throws IOException {
        if (engine.tables().find(location).isEmpty()) {
            TransactionalTables.open(engine, location)
                    .ifPresent(table -> engine.tables().add(location, table));
        }
        Optional<Dataset<Row>> dataset = engine.tables().find(location);
        if (dataset.isPresent()) {
            return new InputFiles(location, InputFormat.PARQUET, List.of(), dataset.get());
        }
        if (Pipes.isPipe(engine.storage(), location)) {
            return Pipes.spool(engine, location, settings.format());
        }
        List<SourceFile> files = Listing.of(engine.storage(), location, settings.followLinks());
        if (files.isEmpty()) {
            throw new UserError(location + ": the folder has no files. Check the path.");
        }
        boolean singleFile = files.size() == 1 && files.get(0).display().equals(location);
        if (!singleFile) {
            TransactionalTables.refuse(engine.storage(), location, files);
            files = StreamingSinks.applyLogs(engine.storage(), location, settings.followLinks(), files);
        }
        List<SourceFile> parts = singleFile
                ? files
                : files.stream().filter(file -> !file.isMarker()).toList();
        if (!parts.isEmpty() && parts.stream().allMatch(SourceFile::isUnfollowedLink)) {
            throw new UserError(location + " has only links. To read what they lead to, add --follow-links.");
        }
        InputFormat byExtension = formatOf(parts);
        // --input-format is shared by both inputs. The second ignores it if its extensions show a table format, or if
        // it is a folder of documents, which has no "part-" files.
        boolean ownFormat = side == Side.CORPUS
                && settings.format() != InputFormat.DOCUMENTS
                && (byExtension != InputFormat.DOCUMENTS || (!singleFile && !hasPartFiles(parts)));
        InputFormat format = settings.format() == null || ownFormat ? byExtension : settings.format();
        return new InputFiles(location, format, format == InputFormat.DOCUMENTS || parts.isEmpty() ? files : parts);
    }

    /** An input that is one file, unless a plain path means another file system than this machine's. */
    public static Optional<InputFiles> localFile(Storage storage, String location, InputSettings settings)
            throws IOException {
        if (!Storage.isLocal(storage.locate(location))) {
            return Optional.empty();
        }
        List<SourceFile> files = Listing.of(storage, location, settings.followLinks());
        return Optional.of(new InputFiles(location, requireNonNullElse(settings.format(), formatOf(files)), files));
    }

    private static boolean hasPartFiles(List<SourceFile> files) {
        return files.stream().anyMatch(file -> file.name().startsWith("part-"));
    }

    private static InputFormat formatOf(List<SourceFile> parts) {
        List<InputFormat> formats = parts.stream()
                .filter(part -> !part.isIgnored())
                .map(InputFormat::of)
                .map(format -> format == InputFormat.XLS ? InputFormat.XLSX : format)
                .distinct()
                .limit(2)
                .toList();
        return formats.size() == 1 ? formats.get(0) : InputFormat.DOCUMENTS;
    }

    /** Notes on these files for the closing summary. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        List<SourceFile> tables = files.stream()
                .filter(file -> format == InputFormat.DOCUMENTS && !file.isHidden() && !file.isIgnored())
                .filter(file -> InputFormat.of(file) != InputFormat.DOCUMENTS
                        || file.extension().equals("ods"))
                .toList();
        if (!tables.isEmpty()) {
            notes.add("Did not read the rows of " + Plural.of(tables.size(), "table file")
                    + " among the documents, such as " + tables.get(0).display()
                    + ": each was one document, or ignored. To read rows, give CSV, Excel, JSON or Parquet "
                    + "files of one format, as in 'folder/*.csv'.");
        }
        long links = files.stream().filter(SourceFile::isUnfollowedLink).count();
        if (links > 0) {
            notes.add("Ignored " + Plural.of(links, "link") + " in " + location
                    + ". To read what links lead to, add --follow-links.");
        }
        long uncommittedCount = files.stream()
                .filter(file -> StreamingSinks.UNCOMMITTED.equals(file.skip()))
                .count();
        if (uncommittedCount > 0) {
            notes.add("Ignored " + Plural.of(uncommittedCount, "file") + " in " + location
                    + " that the streaming sink's _spark_metadata does not list as committed.");
        }
        return notes;
    }

    /** The input options that do not apply to this format. */
    public Set<Option<?>> unusedOptions() {
        List<Option<?>> csvOnly = List.of(InputOptions.DELIMITER, InputOptions.QUOTE, InputOptions.ESCAPE);
        List<Option<?>> others = switch (format) {
            case DOCUMENTS -> List.of(COLUMNS, TEXT_COLUMN, ID_COLUMN, LABEL_COLUMN);
            case LINES -> List.of(COLUMNS, TEXT_COLUMN);
            case JSON, JSONL -> List.of(COLUMNS);
            case PARQUET -> List.of(COLUMNS, ENCODING);
            case XLSX, XLS -> List.of(ENCODING);
            case CSV, TSV -> List.of();
        };
        return others.isEmpty()
                ? Set.of()
                : Stream.concat(csvOnly.stream(), others.stream()).collect(Collectors.toSet());
    }

    /** The files, in order, spread over partitions. */
    public JavaRDD<List<SourceFile>> distribute(Engine engine) {
        return Rdds.distribute(engine.spark(), groups(engine));
    }

    /** The files of each partition. */
    public List<List<SourceFile>> groups(Engine engine) {
        return SourceFile.spread(files, engine.cores());
    }
}
