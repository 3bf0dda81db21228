package dev.docsim.output;

import dev.docsim.UserError;
import dev.docsim.engine.DiskSpace;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.InputPaths;
import dev.docsim.option.Options;
import dev.docsim.option.SqlLocations;
import dev.docsim.output.format.Format;
import dev.docsim.result.Result;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Where a result goes. Creating one checks the location, so that a run fails before its work and not after. */
public interface Destination {
    /**
     * What publishing did.
     *
     * @param place where the result went, for the closing summary
     * @param escapedFormulaCells how many cells were kept from running as spreadsheet formulas
     */
    record Published(String place, long escapedFormulaCells) {}

    Published publish(Result result) throws IOException;

    /** A catalog's table, or a single file if the name ends in a format's extension, and otherwise a result folder. */
    static Destination at(Engine engine, String location, Options options) throws IOException {
        if (SqlLocations.isSql(location)) {
            return new CatalogTable(engine, location, options);
        }
        Format format = options.getOrNull(OutputOptions.FORMAT);
        boolean overwrite = options.get(OutputOptions.OVERWRITE);
        List<String> inputs = InputPaths.listForOutput(engine, options, location);
        // A symbolic link is kept, and its target is replaced.
        Path path = Storage.followLinks(engine.storage().locate(location));
        OutputChecks.checkNoOverlap(engine.storage(), OutputOptions.OUTPUT, location, inputs);
        OutputChecks.checkWritable(engine.storage(), OutputOptions.OUTPUT, path);
        if (Storage.isLocal(path)) {
            DiskSpace.check(Storage.localFile(path), 1);
        }
        Optional<Format> named = Format.ofFile(location);
        if (named.isEmpty()) {
            OutputChecks.checkFolderName(
                    engine.storage(),
                    location,
                    "Name a .csv, .tsv, .xlsx, .json, .jsonl or .parquet file, or a folder.");
            return new ReplacedFolder(
                    engine, path, Objects.requireNonNullElse(format, Format.PARQUET), overwrite, inputs);
        }
        if (format != null && format != named.get()) {
            throw new UserError("--format " + format + " contradicts --output " + location + ". Leave out --format.");
        }
        OutputChecks.checkNotLinked(engine.storage(), OutputOptions.OUTPUT, path, options);
        SingleFile file = new SingleFile(engine, path, OutputOptions.OUTPUT, overwrite);
        return result -> file.write(result.table(), named.get());
    }
}
