package dev.docsim.input.document;

import dev.docsim.embedding.EmbeddingModel;
import dev.docsim.embedding.Hub;
import dev.docsim.embedding.ModelChoice;
import dev.docsim.embedding.ModelSource;
import dev.docsim.engine.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/** Loads an embedding model from a folder on any file system, or where there is no such folder, from the hub. */
public final class ModelLoader {
    private ModelLoader() {}

    private record Folder(Storage storage, Path folder) implements ModelSource {
        @Override
        public String name() {
            return Storage.display(folder);
        }

        @Override
        public Optional<byte[]> read(String file) throws IOException {
            Path path = new Path(folder, file);
            return storage.fileSystem(path).exists(path) ? Optional.of(storage.read(path)) : Optional.empty();
        }
    }

    /** Each download is announced to {@code notices}. */
    public static EmbeddingModel load(Storage storage, ModelChoice choice, Consumer<String> notices) {
        try {
            Path folder = storage.locate(choice.name());
            return EmbeddingModel.read(
                    storage.fileSystem(folder).exists(folder)
                            ? new Folder(storage, folder)
                            : Hub.of(System.getenv(), notices).model(choice.name(), choice.revision()),
                    choice);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
