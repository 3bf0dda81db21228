package dev.docsim.input.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docsim.UserError;
import dev.docsim.engine.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * Directories that Spark's Structured Streaming writes. They also hold the files of failed and unfinished batches, and
 * only the log in {@code _spark_metadata} lists the committed ones.
 */
final class StreamingSinks {
    static final SkipReason UNCOMMITTED = SkipReason.ignored("a file that _spark_metadata does not list as committed");

    private static final String LOG_DIRECTORY = "_spark_metadata";
    private static final String COMPACT_SUFFIX = ".compact";

    /** A batch's file lists the files that it added. A compact one lists those of all earlier batches too. */
    private static final Pattern BATCH_FILE = Pattern.compile("(\\d{1,18})(\\.compact)?");

    private StreamingSinks() {}

    /** Returns {@code listedFiles} without the logs, and with each uncommitted file of a sink marked as ignored. */
    static List<SourceFile> applyLogs(
            Storage storage, String location, boolean followLinks, List<SourceFile> listedFiles) throws IOException {
        Map<Path, Set<String>> committedNames = new HashMap<>();
        for (Path directory : TransactionalTables.listPossibleRoots(listedFiles, StreamingSinks::isSinkFile)) {
            Path log = new Path(directory, LOG_DIRECTORY);
            if (isDirectory(storage, log)) {
                committedNames.put(directory, readCommittedNames(storage, log));
            }
        }
        if (committedNames.isEmpty()) {
            return listedFiles;
        }
        // A running stream may have committed files after the first listing.
        List<SourceFile> files = Listing.of(storage, location, followLinks);
        List<SourceFile> dataFiles = new ArrayList<>();
        Set<Path> wholeSinks = new HashSet<>();
        for (SourceFile file : files) {
            Optional<Path> sink = findSink(file.path(), committedNames.keySet());
            if (sink.isPresent() && isLogFile(file)) {
                wholeSinks.add(sink.get());
            } else if (sink.isEmpty()
                    || file.isMarker()
                    || committedNames
                            .getOrDefault(sink.get(), Set.of())
                            .contains(file.path().getName())) {
                dataFiles.add(file);
            } else {
                dataFiles.add(new SourceFile(file.path(), file.name(), file.display(), file.size(), UNCOMMITTED));
            }
        }
        for (Path sink : wholeSinks) {
            requireFiles(sink, committedNames.getOrDefault(sink, Set.of()), files);
        }
        if (dataFiles.stream().allMatch(file -> file.isMarker() || UNCOMMITTED.equals(file.skip()))) {
            throw new UserError(location + " has no file that the streaming sink's " + LOG_DIRECTORY
                    + " lists as committed. Wait for the stream to commit a batch.");
        }
        return dataFiles;
    }

    private static boolean isDirectory(Storage storage, Path path) throws IOException {
        try {
            return storage.fileSystem(path).getFileStatus(path).isDirectory();
        } catch (FileNotFoundException | AccessDeniedException | AccessControlException absentOrForbidden) {
            return false;
        }
    }

    private static boolean isSinkFile(SourceFile file) {
        return file.path().getName().startsWith("part-") || isLogFile(file);
    }

    private static boolean isLogFile(SourceFile file) {
        return file.path().getParent().getName().equals(LOG_DIRECTORY);
    }

    private static Optional<Path> findSink(Path file, Collection<Path> sinks) {
        Path directory = file.getParent();
        while (directory != null && !sinks.contains(directory)) {
            directory = directory.getParent();
        }
        return Optional.ofNullable(directory);
    }

    /** A file's name has a UUID, so it identifies the file even after the sink has moved. */
    private static Set<String> readCommittedNames(Storage storage, Path log) throws IOException {
        TreeMap<Long, Path> batches = new TreeMap<>();
        for (FileStatus status : storage.fileSystem(log).listStatus(log)) {
            Matcher name = BATCH_FILE.matcher(status.getPath().getName());
            if (name.matches()) {
                batches.put(Long.parseLong(name.group(1)), status.getPath());
            }
        }
        Set<String> names = new HashSet<>();
        for (long batchId = batches.isEmpty() ? -1 : batches.lastKey(); batchId >= 0; batchId--) {
            Path batch = batches.get(batchId);
            if (batch == null) {
                throw createRefusal(log, "it lacks batch " + batchId);
            }
            names.addAll(readBatch(storage, batch));
            if (batch.getName().endsWith(COMPACT_SUFFIX)) {
                break;
            }
        }
        return names;
    }

    private static List<String> readBatch(Storage storage, Path batch) throws IOException {
        List<String> lines = new String(storage.read(batch), UTF_8).lines().toList();
        if (lines.isEmpty() || !lines.get(0).equals("v1")) {
            throw createRefusal(batch, "it does not start with the version v1");
        }
        ObjectMapper json = new ObjectMapper();
        List<String> names = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            try {
                JsonNode entry = json.readTree(line);
                if (entry.path("action").asText().equals("add")) {
                    names.add(StringUtils.substringAfterLast(entry.path("path").asText(), '/'));
                }
            } catch (JsonProcessingException malformed) {
                throw createRefusal(batch, "a line is not JSON");
            }
        }
        return names;
    }

    private static void requireFiles(Path sink, Set<String> committedNames, List<SourceFile> files) {
        TreeSet<String> missingNames = new TreeSet<>(committedNames);
        files.forEach(file -> missingNames.remove(file.path().getName()));
        if (!missingNames.isEmpty()) {
            throw createRefusal(new Path(sink, LOG_DIRECTORY), "it lists the missing file " + missingNames.first());
        }
    }

    private static UserError createRefusal(Path log, String reason) {
        return new UserError(Storage.display(log) + " is not a valid log of a streaming sink: " + reason
                + ". Restore it, or copy the files to read to a directory without " + LOG_DIRECTORY + ".");
    }
}
