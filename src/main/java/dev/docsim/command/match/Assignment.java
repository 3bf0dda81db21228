package dev.docsim.command.match;

import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * Takes pairs by falling score, ties by keys, while both their documents are free.
 *
 * <p>A pair that is the best of both its documents is taken whatever else happens. So each round takes all those at
 * once, and drops the other pairs of their documents. One task only finishes what is left when that is little.
 */
final class Assignment {
    /** A pair is four longs: the two documents' keys, the score, and what is known of it. */
    static final int WIDTH = 4;

    /** So many pairs take one task less time than a round does. */
    static final long FEW_PAIRS = 2_000_000;

    private static final long OPEN = 0;
    private static final long BEST_OF_QUERY = 1;
    private static final long TAKEN = 2;

    private Assignment() {}

    static long[] pairs(Strip strip) {
        ScoredPairs pairs = strip.pairs();
        int[] owners = pairs.owners();
        long[] all = new long[WIDTH * owners.length];
        for (int at = 0; at < owners.length; at++) {
            all[WIDTH * at] = strip.owners()[owners[at]];
            all[WIDTH * at + 1] = strip.partners()[pairs.others()[at]];
            all[WIDTH * at + 2] = pairs.scores()[0][at];
        }
        return all;
    }

    static void addPair(LongArrayList pairs, long query, long candidate, int score) {
        pairs.addElements(pairs.size(), new long[] {query, candidate, score, OPEN});
    }

    /** The pairs that are taken, out of {@code count}. The documents are in so many partitions. */
    static JavaRDD<long[]> oneToOne(JavaRDD<long[]> pairs, long count, int partitions, long fewPairs) {
        JavaRDD<long[]> left = count > fewPairs ? atQueries(pairs, partitions) : pairs;
        long open = count;
        // A long chain of falling scores loses only a pair or two in a round.
        for (long before = Long.MAX_VALUE; open > fewPairs && open < 0.95 * before; ) {
            JavaRDD<long[]> atCandidates = Shuffles.byKey(left.map(Assignment::swapSides), WIDTH, partitions)
                    .map(own -> swapSides(take(own)));
            left = Rdds.cached(atQueries(atCandidates, partitions));
            before = open;
            open = left.map(own -> (long) select(own, at -> own[at + 3] != TAKEN).length / WIDTH)
                    .fold(0L, Long::sum);
        }
        JavaRDD<long[]> rest =
                Shuffles.route(left.map(own -> select(own, at -> own[at + 3] != TAKEN)), WIDTH, 1, key -> 0);
        return left.map(own -> select(own, at -> own[at + 3] == TAKEN)).union(rest.map(Assignment::takeInOrder));
    }

    /** Marks each query's best pair, and leaves a query that is taken only that one. */
    private static JavaRDD<long[]> atQueries(JavaRDD<long[]> pairs, int partitions) {
        return Shuffles.byKey(pairs, WIDTH, partitions).map(own -> {
            Long2IntOpenHashMap best = bestOfEach(own);
            best.values().forEach(at -> own[at + 3] = Math.max(own[at + 3], BEST_OF_QUERY));
            return withoutLosers(own, best);
        });
    }

    /** Takes each candidate's best pair if it is also its query's. The candidates' keys come first. */
    private static long[] take(long[] pairs) {
        Long2IntOpenHashMap best = bestOfEach(pairs);
        for (int at = 0; at < pairs.length; at += WIDTH) {
            pairs[at + 3] = best.get(pairs[at]) == at && pairs[at + 3] != OPEN ? TAKEN : OPEN;
        }
        return withoutLosers(pairs, best);
    }

    private static long[] withoutLosers(long[] pairs, Long2IntOpenHashMap best) {
        return select(pairs, at -> pairs[at + 3] == TAKEN || pairs[best.get(pairs[at]) + 3] != TAKEN);
    }

    /** For each first key, where its best pair starts. */
    private static Long2IntOpenHashMap bestOfEach(long[] pairs) {
        Long2IntOpenHashMap best = new Long2IntOpenHashMap();
        for (int at = 0; at < pairs.length; at += WIDTH) {
            best.mergeInt(pairs[at], at, (a, b) -> compare(pairs, a, b) < 0 ? a : b);
        }
        return best;
    }

    private static int compare(long[] pairs, int a, int b) {
        return pairs[a + 2] == pairs[b + 2]
                ? Arrays.compare(pairs, a, a + 2, pairs, b, b + 2)
                : Long.compare(pairs[b + 2], pairs[a + 2]);
    }

    private static long[] takeInOrder(long[] pairs) {
        int[] order = IntStream.range(0, pairs.length / WIDTH)
                .map(pair -> WIDTH * pair)
                .toArray();
        IntArrays.unstableSort(order, (a, b) -> compare(pairs, a, b));
        LongOpenHashSet taken = new LongOpenHashSet();
        for (int at : order) {
            if (!taken.contains(pairs[at]) && taken.add(pairs[at + 1])) {
                taken.add(pairs[at]);
                pairs[at + 3] = TAKEN;
            }
        }
        return select(pairs, at -> pairs[at + 3] == TAKEN);
    }

    static long[] swapSides(long[] pairs) {
        long[] swapped = pairs.clone();
        for (int at = 0; at < swapped.length; at += WIDTH) {
            LongArrays.swap(swapped, at, at + 1);
        }
        return swapped;
    }

    static long[] select(long[] pairs, IntPredicate byStart) {
        BitSet indexes = new BitSet();
        for (int at = 0; at < pairs.length; at += WIDTH) {
            if (byStart.test(at)) {
                indexes.set(at / WIDTH);
            }
        }
        long[] selected = new long[WIDTH * indexes.cardinality()];
        int offset = 0;
        for (int index = indexes.nextSetBit(0); index >= 0; index = indexes.nextSetBit(index + 1)) {
            System.arraycopy(pairs, WIDTH * index, selected, offset, WIDTH);
            offset += WIDTH;
        }
        return selected;
    }
}
