package dev.docsim.input.file;

import dev.docsim.UserError;
import dev.docsim.engine.DiskSpace;
import dev.docsim.engine.Engine;
import dev.docsim.engine.NamedOutputStream;
import dev.docsim.engine.Storage;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Input that can be read only once: standard input, or a pipe such as the shell's {@code <(…)}. */
public final class Pipes {
    private Pipes() {}

    public static boolean isPipe(Storage storage, String location) throws IOException {
        if (location.equals("-")) {
            return true;
        }
        Path path = storage.locate(location);
        File file = Storage.localFile(path);
        return Storage.isLocal(path) && file.exists() && !file.isFile() && !file.isDirectory();
    }

    /** Copies the input to a private temporary file, since readers open their input more than once. */
    static InputFiles spool(Engine engine, String location, @Nullable InputFormat format) throws IOException {
        boolean stdin = location.equals("-");
        String name = stdin ? "standard input" : location;
        if (format == null) {
            throw new UserError(
                    name + " has no extension to show its format. Add --input-format, such as lines, csv or jsonl.");
        }
        if (!engine.spark().isLocal()) {
            throw new UserError(
                    "A cluster's executors cannot read " + name + ". Save it where they can, and give that path.");
        }
        File copy = Files.createTempFile("docsim-", ".input").toFile();
        copy.deleteOnExit();
        Storage storage = engine.storage();
        try (InputStream in = stdin ? System.in : new FileInputStream(Storage.localFile(storage.locate(location)));
                OutputStream out =
                        new NamedOutputStream(new FileOutputStream(copy), DiskSpace.getTemporaryDirectory())) {
            in.transferTo(out);
        }
        return new InputFiles(
                name, format, List.of(new SourceFile(new Path(copy.toURI()), "-", name, copy.length(), null)));
    }
}
