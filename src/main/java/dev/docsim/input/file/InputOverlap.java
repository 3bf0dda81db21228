package dev.docsim.input.file;

import dev.docsim.engine.Storage;
import dev.docsim.option.Options;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Finds a file that two inputs both contain, under any path or symbolic link. */
public final class InputOverlap {
    private InputOverlap() {}

    /** Returns the display path that the file has in {@code location}. A catalog table contains no files. */
    public static Optional<String> findCommonFile(
            Storage storage, Options options, String location, String otherLocation) throws IOException {
        Set<Path> otherFiles = new HashSet<>();
        for (SourceFile file : listReadFiles(storage, options, otherLocation)) {
            otherFiles.add(Storage.followLinks(file.path()));
        }
        for (SourceFile file : listReadFiles(storage, options, location)) {
            if (otherFiles.contains(Storage.followLinks(file.path()))) {
                return Optional.of(file.display());
            }
        }
        return Optional.empty();
    }

    private static List<SourceFile> listReadFiles(Storage storage, Options options, String location)
            throws IOException {
        return InputPaths.listFiles(storage, location, options).stream()
                .filter(file -> !file.isHidden() && !file.isIgnored())
                .toList();
    }
}
