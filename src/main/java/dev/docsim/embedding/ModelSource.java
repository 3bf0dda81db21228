package dev.docsim.embedding;

import java.io.IOException;
import java.util.Optional;

/** Where a model's files are. */
public interface ModelSource {
    /** A name that finds it again, from any working directory. */
    String name();

    /** Empty if the model has no such file. */
    Optional<byte[]> read(String file) throws IOException;

    /** The commit that the files were read from, if they have one. */
    default Optional<String> commit() {
        return Optional.empty();
    }

    /** The model that this one is an ONNX copy of, if it names one. */
    default Optional<ModelSource> original() throws IOException {
        return Optional.empty();
    }
}
