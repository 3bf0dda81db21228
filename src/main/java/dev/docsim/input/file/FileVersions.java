package dev.docsim.input.file;

import dev.docsim.UserError;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.api.java.JavaRDD;

/** The sizes and modification times of a table's files, for a run that reads them twice. */
public final class FileVersions {
    private record Version(long size, long modificationTime) implements Serializable {}

    private final List<SourceFile> files;
    private final JavaRDD<Version> currentVersions;
    private final List<Version> initialVersions;

    /** Records the current versions. Call it before the first read. */
    public FileVersions(Engine engine, InputFiles source) {
        Storage storage = engine.storage();
        files = source.files();
        currentVersions = source.distribute(engine).flatMap(List::iterator).map(file -> readVersion(storage, file));
        initialVersions = Rdds.collect(currentVersions);
    }

    private static Version readVersion(Storage storage, SourceFile file) throws IOException {
        try {
            FileStatus status = storage.fileSystem(file.path()).getFileStatus(file.path());
            return new Version(status.getLen(), status.getModificationTime());
        } catch (FileNotFoundException deleted) {
            return new Version(-1, -1);
        }
    }

    /** Refuses the run if a file has been modified or deleted since the constructor ran. */
    public void checkUnchanged() {
        List<Version> versions = Rdds.collect(currentVersions);
        for (int i = 0; i < files.size(); i++) {
            if (files.get(i).skip() == null && !versions.get(i).equals(initialVersions.get(i))) {
                throw new UserError(files.get(i).display() + " has changed during the run. Run it again.");
            }
        }
    }
}
