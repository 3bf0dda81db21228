package dev.docsim.command.duplicates;

import dev.docsim.corpus.CopyEvidence;
import dev.docsim.engine.KeyLookup;
import dev.docsim.engine.Rdds;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * Keeps the pairs of a join whose texts have a run of {@link CopyEvidence#MIN_WORDS} words in common. Containment needs
 * that, because a common phrase is contained in many unrelated texts.
 *
 * <p>A shorter text has no word hashes. Its blocking key lets it meet only equal texts, so its pairs are all kept.
 */
final class SharedRunFilter {
    /** Bounds the texts whose words a task holds at once. */
    private static final int MAX_KEYS_PER_REQUEST = 20_000;

    /** Any large odd number. A run's hash is a polynomial in it. */
    private static final long BASE = 0x9E3779B97F4A7C15L;

    /** The {@link CopyEvidence#wordHashes} of the point at a position of a partition. */
    interface WordSource<P> extends Serializable {
        int[] getWordHashes(P partition, int position);
    }

    private SharedRunFilter() {}

    /** Returns the same rows with fewer pairs, cached. The strips' keys are positions in {@code partitions}. */
    static <P> JavaRDD<Strip> filter(JavaRDD<Strip> strips, JavaRDD<P> partitions, WordSource<P> source) {
        return Rdds.cached(KeyLookup.of(
                        strips,
                        SharedRunFilter::listPairedKeys,
                        partitions,
                        partition -> positions -> Arrays.stream(positions)
                                .mapToObj(position -> source.getWordHashes(partition, position))
                                .toArray(int[][]::new),
                        MAX_KEYS_PER_REQUEST)
                .map(SharedRunFilter::filterStrip));
    }

    private static long[] listPairedKeys(Strip strip) {
        LongStream owners = Arrays.stream(strip.pairs().owners()).distinct().mapToLong(row -> strip.owners()[row]);
        return LongStream.concat(owners, Arrays.stream(strip.partners())).toArray();
    }

    private static Strip filterStrip(KeyLookup<Strip, int[][]> lookup) {
        Strip strip = lookup.batch();
        ScoredPairs pairs = strip.pairs();
        ScoredPairs.Builder keptPairs = new ScoredPairs.Builder(pairs.scores().length);
        for (int row = 0; row < pairs.rows(); row++) {
            if (pairs.from(row) < pairs.to(row)) {
                LongOpenHashSet ownerRuns = new LongOpenHashSet(
                        hashRuns(lookup, strip.owners()[row]).toArray());
                for (int pair = pairs.from(row); pair < pairs.to(row); pair++) {
                    int partner = pairs.others()[pair];
                    if (ownerRuns.isEmpty()
                            || hashRuns(lookup, strip.partners()[partner]).anyMatch(ownerRuns::contains)) {
                        keptPairs.copy(partner, pairs, pair);
                    }
                }
            }
            keptPairs.endRow();
        }
        return new Strip(strip.owners(), keptPairs.build(), strip.partners(), strip.kernel());
    }

    private static LongStream hashRuns(KeyLookup<Strip, int[][]> lookup, long key) {
        int[] words = lookup.get(key).table()[lookup.get(key).row()];
        return IntStream.rangeClosed(0, words.length - CopyEvidence.MIN_WORDS).mapToLong(start -> {
            long hash = 0;
            for (int i = start; i < start + CopyEvidence.MIN_WORDS; i++) {
                hash = hash * BASE + words[i];
            }
            return hash;
        });
    }
}
