package dev.docsim.output;

import dev.docsim.UserError;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Storage;
import dev.docsim.engine.TaskCommit;
import dev.docsim.output.format.PartFormat;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;

/**
 * A table's files in one folder, in order.
 *
 * @param sizes each file's size in bytes
 * @param escapedFormulaCells how many cells were kept from running as formulas
 */
record PartFiles(Map<Path, Long> sizes, long escapedFormulaCells) {
    List<Path> files() {
        return List.copyOf(sizes.keySet());
    }

    /** Which of the text files start with a header. */
    enum Headers {
        EACH,
        FIRST
    }

    private record WrittenPart(String name, long bytes, long escapedFormulaCells) implements Serializable {}

    /** What a task needs to write one partition. */
    private record PartWriter<B>(Storage storage, Path folder, PartFormat<B> format, Headers headers)
            implements Serializable {
        /**
         * Writes to a file of this task attempt's own first, so that a failed or repeated task leaves no partial file.
         */
        Iterator<WrittenPart> write(int partition, Iterator<B> batches) throws IOException {
            if (partition > 0 && !batches.hasNext()) {
                return Collections.emptyIterator();
            }
            String name = String.format(Locale.ROOT, "part-%05d.%s", partition, format.extension());
            Path attempt = new Path(folder, "." + name + "." + TaskContext.get().taskAttemptId());
            FileSystem system = storage.fileSystem(attempt);
            try {
                long guarded = format.writePart(storage, attempt, partition == 0 || headers == Headers.EACH, batches);
                long bytes = system.getFileStatus(attempt).getLen();
                TaskCommit.authorize();
                storage.replace(attempt, new Path(folder, name));
                return Iterators.only(new WrittenPart(name, bytes, guarded));
            } finally {
                IOUtils.closeQuietly((Closeable) () -> system.delete(attempt, false));
            }
        }
    }

    static <B> PartFiles write(Storage storage, JavaRDD<B> batches, Path folder, PartFormat<B> format, Headers headers)
            throws IOException {
        FileSystem system = storage.fileSystem(folder);
        system.mkdirs(folder);
        PartWriter<B> writer = new PartWriter<>(storage, folder, format, headers);
        List<WrittenPart> written = Rdds.collect(batches.mapPartitionsWithIndex(writer::write, false));

        Map<String, Long> found = new HashMap<>();
        for (FileStatus file : system.listStatus(folder)) {
            found.put(file.getPath().getName(), file.getLen());
        }
        Map<Path, Long> sizes = new LinkedHashMap<>();
        for (WrittenPart part : written) {
            sizes.put(new Path(folder, part.name()), part.bytes());
            if (!Objects.equals(found.remove(part.name()), part.bytes())) {
                throw new UserError("The driver does not see what the executors wrote to " + Storage.display(folder)
                        + ". On a cluster, --output must be on a file system that all machines share.");
            }
        }
        for (String abandoned : found.keySet()) {
            system.delete(new Path(folder, abandoned), false);
        }
        return new PartFiles(
                sizes,
                written.stream().mapToLong(WrittenPart::escapedFormulaCells).sum());
    }
}
