package dev.docsim.vector;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;

/**
 * A seeded random sample that depends on the items' content alone: not on their ids, their order or the partitions.
 * Items with the same content are all represented by the first of them, which may therefore be drawn several times.
 *
 * @param keys the drawn items' {@link Keys keys}, in random order
 */
public record RandomSample(List<Long> keys) implements Serializable {
    /** Says which of a partition's positions may be drawn. */
    public interface Items extends Serializable {
        IntStream positions(AnalyzedPart part);
    }

    /** Hashes an item's content. Items with equal hashes count as copies. */
    public interface Content extends Serializable {
        long hash(AnalyzedPart part, int position);
    }

    /** Computes something for a partition's drawn items. */
    public interface Reader<T> extends Serializable {
        List<T> read(WeightedPart part, int[] positions);
    }

    private record Drawn(long rank, long key) implements Serializable {}

    /** Draws up to {@code size} items. */
    public static RandomSample draw(WeightedCorpus corpus, Items items, Content content, int size) {
        JavaRDD<AnalyzedPart> parts = corpus.corpus().parts();
        long seed = corpus.method().seed();
        long total = parts.map(part -> items.positions(part).count()).fold(0L, Long::sum);
        // Each item gets a random rank. Only those that could be among the lowest go to the driver.
        double share = (size + 10 * Math.sqrt(size) + 30) / Math.max(1, total);
        long cutoff = (long) (Math.min(1, share) * Long.MAX_VALUE);
        JavaRDD<long[]> hashesAndKeys = parts.map(part -> items.positions(part)
                .boxed()
                .flatMapToLong(at -> LongStream.of(content.hash(part, at), part.key(at)))
                .toArray());
        JavaRDD<long[]> byHash = Shuffles.byHash(hashesAndKeys, 2, parts.getNumPartitions());
        Stream<Drawn> ranked = Rdds.collectAll(byHash.map(records -> rank(records, seed, cutoff))).stream()
                .sorted(Comparator.comparingLong(Drawn::rank));
        return new RandomSample(ranked.limit(size).map(Drawn::key).toList());
    }

    private static List<Drawn> rank(long[] hashesAndKeys, long seed, long cutoff) {
        Long2IntOpenHashMap copies = new Long2IntOpenHashMap();
        Long2LongOpenHashMap firstKeys = new Long2LongOpenHashMap();
        for (int at = 0; at < hashesAndKeys.length; at += 2) {
            copies.addTo(hashesAndKeys[at], 1);
            firstKeys.mergeLong(hashesAndKeys[at], hashesAndKeys[at + 1], Math::min);
        }
        List<Drawn> drawn = new ArrayList<>();
        copies.long2IntEntrySet().fastForEach(content -> {
            SplittableRandom ranks = new SplittableRandom(content.getLongKey() + seed);
            for (int copy = 0; copy < content.getIntValue(); copy++) {
                long rank = ranks.nextLong() >>> 1;
                if (rank <= cutoff) {
                    drawn.add(new Drawn(rank, firstKeys.get(content.getLongKey())));
                }
            }
        });
        return drawn;
    }

    /** The drawn positions in a partition, ascending and without repeats. */
    public int[] positions(WeightedPart part) {
        int partition = part.source().index();
        LongStream own = ascending().filter(key -> Keys.partition(key) == partition);
        return own.mapToInt(Keys::position).toArray();
    }

    private LongStream ascending() {
        return keys.stream().mapToLong(Long::longValue).distinct().sorted();
    }

    /** Brings a value for each drawn item to the driver, in the sample's order. */
    public <T> List<T> collect(WeightedCorpus corpus, Reader<T> reader) {
        return inOrder(Rdds.collectAll(corpus.parts().map(part -> reader.read(part, positions(part)))));
    }

    /** Puts values into the sample's order, given one for each distinct drawn item in the corpus's order. */
    public <T> List<T> inOrder(List<T> values) {
        long[] ascending = ascending().toArray();
        return keys.stream()
                .map(key -> values.get(Arrays.binarySearch(ascending, key)))
                .toList();
    }
}
