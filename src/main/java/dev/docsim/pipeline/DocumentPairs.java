package dev.docsim.pipeline;

import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.engine.KeyLookup;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import java.io.Serializable;
import org.apache.spark.api.java.JavaRDD;

/**
 * A join's {@link Strip}, with its documents' ids, labels and cells in place of their keys.
 *
 * @param pairs a row for each of the {@code owners}, which lists its matches by their indices in {@code partners}
 */
public record DocumentPairs(PackedInfos owners, ScoredPairs pairs, PackedInfos partners) implements Serializable {
    /** Bounds the ids and cells that a task holds, where a result partition refers to most of the corpus. */
    private static final int KEYS_AT_ONCE = 200_000;

    /** Looks the documents up in the corpus. The strips should be cached. */
    public static JavaRDD<DocumentPairs> of(JavaRDD<Strip> strips, Corpus corpus) {
        return KeyLookup.of(strips, Strip::keys, corpus.parts(), part -> part.infos()::select, KEYS_AT_ONCE)
                .map(found -> new DocumentPairs(
                        infos(found.batch().owners(), found),
                        found.batch().pairs(),
                        infos(found.batch().partners(), found)));
    }

    private static PackedInfos infos(long[] keys, KeyLookup<Strip, PackedInfos> found) {
        return new PackedInfos(keys.length, i -> found.get(keys[i]));
    }
}
