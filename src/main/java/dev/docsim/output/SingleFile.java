package dev.docsim.output;

import static java.util.Objects.requireNonNullElse;

import dev.docsim.UserError;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Storage;
import dev.docsim.option.Option;
import dev.docsim.output.format.Format;
import dev.docsim.output.format.PartFormat;
import dev.docsim.result.AdditionalFile;
import dev.docsim.result.ResultTable;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;

/** One file. Its parts are written in parallel beside it, joined, and moved into place. */
public final class SingleFile {
    private final Engine engine;
    private final Path file;
    private final Option<String> option;
    private final boolean overwrite;

    /** Refuses a file that may not be replaced. The {@code option} is the one that names it. */
    public SingleFile(Engine engine, Path file, Option<String> option, boolean overwrite) throws IOException {
        this.engine = engine;
        this.file = file;
        this.option = option;
        this.overwrite = overwrite;
        checkReplaceable();
    }

    private void checkReplaceable() throws IOException {
        FileSystem system = engine.storage().fileSystem(file);
        if (!system.exists(file)) {
            return;
        }
        if (system.getFileStatus(file).isDirectory()) {
            throw new UserError(Storage.display(file) + " is a folder, but its name asks for one file. Choose another "
                    + option + ".");
        }
        if (Storage.isLocal(file) && !Storage.localFile(file).isFile()) {
            throw new UserError(Storage.display(file) + " is a pipe or a device. "
                    + (option.equals(OutputOptions.OUTPUT)
                            ? "Leave out --output, and redirect standard output."
                            : "Name a file."));
        }
        if (!overwrite) {
            throw OutputChecks.taken(file, option);
        }
    }

    Destination.Published write(ResultTable table, Format format) {
        format.checkRows((double) table.size(), "Write CSV or Parquet instead.");
        ResultTable shown = format == Format.JSON ? requireNonNullElse(table.nested(), table) : table;
        return write(shown.batches(), format.of(shown.columns()));
    }

    public <B> Destination.Published write(JavaRDD<B> batches, PartFormat<B> format) {
        return engine.stages().time("publish", () -> {
            try (StagedFile staged = stage(batches, format)) {
                staged.commit();
                return new Destination.Published(Storage.display(file), staged.escapedFormulaCells);
            }
        });
    }

    /** Writes the whole file in a staging directory beside its final path. */
    public <B> StagedFile stage(JavaRDD<B> batches, PartFormat<B> format) throws IOException {
        Storage storage = engine.storage();
        StagingFolder staging = new StagingFolder(storage, file.getParent());
        try {
            staging.keepAsPrivateAs(file);
            PartFiles parts = PartFiles.write(
                    storage, batches, new Path(staging.folder(), "parts"), format, PartFiles.Headers.FIRST);
            Path whole = format.join(storage, parts.files(), new Path(staging.folder(), "whole"));
            checkReplaceable();
            return new StagedFile(staging, whole, parts.escapedFormulaCells());
        } catch (Throwable e) {
            staging.close();
            throw e;
        }
    }

    /** The complete file in its staging directory. */
    public final class StagedFile implements AdditionalFile.Staged {
        private final StagingFolder staging;
        private final Path stagedPath;
        private final long escapedFormulaCells;

        private StagedFile(StagingFolder staging, Path stagedPath, long escapedFormulaCells) {
            this.staging = staging;
            this.stagedPath = stagedPath;
            this.escapedFormulaCells = escapedFormulaCells;
        }

        @Override
        public void commit() throws IOException {
            checkReplaceable();
            engine.storage().replace(stagedPath, file);
        }

        @Override
        public void close() {
            staging.close();
        }
    }
}
