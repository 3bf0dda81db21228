package dev.docsim.corpus;

import dev.docsim.engine.Iterators;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.io.Serializable;
import java.util.BitSet;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which of a partition's documents have the same digest as another, anywhere in the corpus.
 *
 * @param firstKeys for each such position, the key of the first document with that digest, which may be itself
 * @param later those positions that are not the first
 */
public record EqualDigests(Int2LongOpenHashMap firstKeys, BitSet later) implements Serializable {
    /** A document's digest, or null to leave the document out. */
    public interface Digests<P> extends Serializable {
        @Nullable
        Digest of(P part, int position);
    }

    /** Finds each partition's repeats, and caches them. Only digests and keys are shuffled. */
    public static <P> JavaRDD<EqualDigests> of(JavaRDD<P> parts, Function<P, Integer> size, Digests<P> digests) {
        int partitions = parts.getNumPartitions();
        JavaRDD<long[]> digestsAndKeys = parts.mapPartitionsWithIndex(
                (partition, only) -> {
                    P part = only.next();
                    LongArrayList records = new LongArrayList();
                    for (int position = 0, end = size.call(part); position < end; position++) {
                        Digest digest = digests.of(part, position);
                        if (digest != null) {
                            records.addElements(
                                    records.size(),
                                    new long[] {digest.high(), digest.low(), Keys.of(partition, position)});
                        }
                    }
                    return Iterators.only(records.toLongArray());
                },
                false);
        JavaRDD<long[]> keysAndFirsts =
                Shuffles.byHash(digestsAndKeys, 3, partitions).map(EqualDigests::findFirsts);
        return Rdds.cached(Shuffles.byKey(keysAndFirsts, 2, partitions).map(EqualDigests::collect));
    }

    /** For each document whose digest is repeated, its key and the first key with that digest. */
    private static long[] findFirsts(long[] records) {
        Object2LongOpenHashMap<Digest> firsts = new Object2LongOpenHashMap<>(records.length / 3);
        for (int at = 0; at < records.length; at += 3) {
            firsts.mergeLong(new Digest(records[at], records[at + 1]), records[at + 2], Math::min);
        }
        LongArrayList repeated = new LongArrayList();
        for (int at = 0; at < records.length; at += 3) {
            long first = firsts.getLong(new Digest(records[at], records[at + 1]));
            if (first != records[at + 2]) {
                // Two pairs: the repeat with the first document, and the first with itself.
                repeated.addElements(repeated.size(), new long[] {records[at + 2], first, first, first});
            }
        }
        return repeated.toLongArray();
    }

    private static EqualDigests collect(long[] keysAndFirsts) {
        EqualDigests repeats = new EqualDigests(new Int2LongOpenHashMap(), new BitSet());
        for (int at = 0; at < keysAndFirsts.length; at += 2) {
            repeats.firstKeys.put(Keys.position(keysAndFirsts[at]), keysAndFirsts[at + 1]);
            repeats.later.set(Keys.position(keysAndFirsts[at]), keysAndFirsts[at] != keysAndFirsts[at + 1]);
        }
        return repeats;
    }
}
