package dev.docsim.input.file;

import dev.docsim.engine.Storage;
import dev.docsim.option.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds an input file that is another name for a given file, through a symbolic or a hard link. */
public final class InputLinks {
    private InputLinks() {}

    /** Returns the display path of the first file of any input in {@code options} that is the local {@code file}. */
    public static Optional<String> findSameFile(Storage storage, Options options, Path file) throws IOException {
        for (String location : options.inputPaths().values()) {
            boolean isLocal = Storage.isLocal(storage.locate(location));
            for (SourceFile source :
                    isLocal ? InputPaths.listFiles(storage, location, options) : List.<SourceFile>of()) {
                Path path = Storage.localFile(source.path()).toPath();
                if (Files.exists(path) && Files.isSameFile(path, file)) {
                    return Optional.of(source.display());
                }
            }
        }
        return Optional.empty();
    }
}
