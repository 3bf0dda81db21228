package dev.docsim.vector;

import static java.util.Objects.requireNonNull;

import dev.docsim.corpus.TermCounts;
import dev.docsim.embedding.Embedding;
import dev.docsim.engine.PackedStrings;
import dev.docsim.kernel.WeightVector;
import dev.docsim.method.Method;
import dev.docsim.weight.CorpusSize;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that a finished run's vectors depend on. A new text is weighed by it without changing it, and so gets the same
 * vector whatever other texts come with it.
 *
 * @param table every term of the run, {@linkplain TermTable#sorted sorted}; empty if the method has hashes
 * @param topics null unless the method has LSA
 * @param embeddingSize 0 unless the method has an embedding
 */
public record FrozenStatistics(
        Method method,
        CorpusSize size,
        TermTable table,
        @Nullable LsaBasis topics,
        int embeddingSize) {
    /** The number of terms after pruning. */
    public long vocabularySize() {
        return table.countKept(method, size.documents());
    }

    /** A term that the run has not seen has no weight. But it does belong to a set, which needs no weights. */
    Weigher.Unlisted unlisted() {
        return method.comparesSets() ? Weigher.Unlisted.UNIQUE : Weigher.Unlisted.DROPPED;
    }

    public VectorLayout layout() {
        VectorLayout layout = VectorLayout.ofTerms(vocabularySize());
        if (topics != null) {
            layout = layout.withTopics(
                    topics.dimensions(), requireNonNull(method.lsa()).weight());
        }
        return method.embedding() == null
                ? layout
                : layout.withEmbedding(embeddingSize, method.embedding().weight());
    }

    /** Makes the vectors, in this {@link #layout}, of texts whose terms are in this dictionary. */
    public BiFunction<TermCounts, Embedding, WeightVector> vectors(PackedStrings dictionary) {
        Weigher weigher = new Weigher(dictionary, table, size, method, unlisted());
        return (counts, embedding) -> {
            WeightVector vector = weigher.vector(counts);
            if (topics != null) {
                vector = topics.blend(vector, requireNonNull(method.lsa()).weight());
            }
            return method.embedding() == null
                    ? vector
                    : Blends.withEmbedding(
                            embedding, embeddingSize, method.embedding().weight(), vector);
        };
    }
}
