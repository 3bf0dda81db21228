package dev.docsim.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Storage;
import dev.docsim.engine.TaskCommit;
import dev.docsim.input.file.StorageException;
import dev.docsim.output.Manifest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The files in a run's {@code state/}, mostly one of each kind a partition. Each is checksummed, and starts with a
 * stamp of its run's id and its own name, so that a file from another run or partition is not taken for it.
 */
public final class StateFiles implements Serializable {
    /** In a manifest's {@code state}, the key of the run's id. The runs of docsim 0.3 have none, and no stamps. */
    public static final String RUN_ID = "run";

    private static final String FOLDER = "state";

    private final Storage storage;
    private final Path runDirectory;
    private final @Nullable String runId;

    /** The manifest's file sizes, which identify the files of a run without stamps. */
    private final Map<String, Long> expectedSizes;

    /** A file is missing, is damaged, or belongs to another run. */
    public static final class InvalidFileException extends RuntimeException {
        private InvalidFileException(Path file) {
            super(Storage.display(file) + " cannot be read: it is missing, damaged or from another run.");
        }
    }

    private StateFiles(Storage storage, Path runDirectory, @Nullable String runId, Map<String, Long> expectedSizes) {
        this.storage = storage;
        this.runDirectory = runDirectory;
        this.runId = runId;
        this.expectedSizes = expectedSizes;
    }

    /** The files of a new run, whose manifest must record {@code runId} under {@link #RUN_ID}. */
    public static StateFiles ofNewRun(Storage storage, Path runDirectory, String runId) {
        return new StateFiles(storage, runDirectory, runId, Map.of());
    }

    /** The files of a finished run. Its directory may have been renamed. */
    public static StateFiles of(Storage storage, Path runDirectory, Manifest manifest) {
        String runId = manifest.state().get(RUN_ID);
        Map<String, Long> sizes = runId == null ? requireNonNullElse(manifest.bytes(), Map.of()) : Map.of();
        return new StateFiles(storage, runDirectory, runId, sizes);
    }

    /** A file's extension. */
    public enum Kind {
        KEYS,
        TERMS,
        INVENTORY,
        DOCUMENTS,
        VOCABULARY,
        /** Of the first partition only. */
        MODEL,
        /** Of the first partition only. */
        JOIN,
        MEMBERS,
        LISTS,
        QUERIES,
        CANDIDATES
    }

    /** Writes a file's arrays. */
    public interface Content {
        void writeTo(ArrayWriter out) throws IOException;
    }

    public static String name(int partition, Kind kind) {
        return String.format(
                Locale.ROOT, "%s/part-%05d.%s", FOLDER, partition, kind.name().toLowerCase(Locale.ROOT));
    }

    /** How many files of a kind a run stored. */
    public static int count(Manifest manifest, Kind kind) {
        String extension = "." + kind.name().toLowerCase(Locale.ROOT);
        return (int) manifest.files().stream()
                .filter(file -> file.startsWith(FOLDER + "/") && file.endsWith(extension))
                .count();
    }

    /** Returns the file's name and size. */
    public Tuple2<String, Long> write(int partition, Kind kind, Content content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(bytes, 1).setChecksum(true)) {
            out.write(stamp(partition, kind));
            content.writeTo(new ArrayWriter(out));
        }
        Path file = new Path(runDirectory, name(partition, kind));
        storage.publish(file, bytes.toByteArray(), file.getParent());
        return new Tuple2<>(name(partition, kind), (long) bytes.size());
    }

    /** Writes a file for each partition, whose elements follow each other in it. Gives the names and sizes. */
    public JavaRDD<Tuple2<String, Long>> writeEach(Kind kind, JavaRDD<Content> contents) {
        return contents.mapPartitionsWithIndex(
                (partition, elements) -> {
                    List<Content> all = IteratorUtils.toList(elements);
                    TaskCommit.authorize();
                    return Iterators.only(write(partition, kind, out -> {
                        for (Content content : all) {
                            content.writeTo(out);
                        }
                    }));
                },
                false);
    }

    /**
     * Reads a file that the caller can do without. Two calls may disagree, since another run can delete the file.
     *
     * @return empty if the file is missing, is damaged or belongs to another run
     * @throws StorageException if the file system fails, so that Spark retries the task
     */
    public Optional<ArrayReader> readIfValid(int partition, Kind kind) {
        String name = name(partition, kind);
        Path file = new Path(runDirectory, name);
        byte[] compressed;
        try {
            compressed = storage.read(file);
        } catch (FileNotFoundException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new StorageException(Storage.display(file), e);
        }
        if (compressed.length == 0 || compressed.length != expectedSizes.getOrDefault(name, (long) compressed.length)) {
            return Optional.empty();
        }
        byte[] stamp = stamp(partition, kind);
        try (InputStream in = new ZstdInputStream(new ByteArrayInputStream(compressed))) {
            return Arrays.equals(in.readNBytes(stamp.length), stamp)
                    ? Optional.of(new ArrayReader(in.readAllBytes()))
                    : Optional.empty();
        } catch (IOException damaged) {
            return Optional.empty();
        }
    }

    /** Like {@link #readIfValid}, but throws {@link InvalidFileException} for a file that is not valid. */
    public ArrayReader read(int partition, Kind kind) {
        return readIfValid(partition, kind)
                .orElseThrow(() -> new InvalidFileException(new Path(runDirectory, name(partition, kind))));
    }

    private byte[] stamp(int partition, Kind kind) {
        return (runId == null ? "" : runId + "/" + name(partition, kind) + "\n").getBytes(UTF_8);
    }
}
