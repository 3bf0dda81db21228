package dev.docsim.vector;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.kernel.WeightVector;
import java.io.Serializable;

/** One partition's documents with their vectors. */
public record WeightedPart(AnalyzedPart source, PackedVectors vectors) implements Serializable {
    public PackedInfos infos() {
        return source.infos();
    }

    public WeightVector vector(int position) {
        return vectors.get(source.rows()[position]);
    }

    /** Whether the position holds a document that has no score under the first measure. */
    public boolean isUndefined(int position) {
        return source.status(position).isDocument() && vectors.undefined().get(source.rows()[position]);
    }
}
