package dev.docsim.command.duplicates;

import static java.util.Objects.requireNonNull;

import dev.docsim.engine.Iterators;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * Forms groups from close pairs. In the points' order, each point that is not yet claimed becomes a representative, and
 * claims all its later partners.
 *
 * <p>Each choice depends on the earlier ones, yet no task sees all pairs. Each goes through its own, given the points
 * that earlier partitions claimed in the last round, until a round changes nothing. The first n partitions are right
 * after n rounds; for the usual small groups, all are after two.
 */
final class Claims {
    /** A claim is three longs: the member's key, the representative's, and their score. */
    static final int WIDTH = 3;

    private Claims() {}

    /** Takes each point's later partners. A member may be claimed from several partitions; see {@link #earliest}. */
    static JavaRDD<long[]> of(JavaRDD<Strip> pairs) {
        List<Long> firsts = pairs.mapPartitions(strips ->
                        Iterators.only(strips.hasNext() ? strips.next().owners()[0] : -1L))
                .collect();
        TreeMap<Long, Integer> partitions = new TreeMap<>();
        IntStream.range(0, firsts.size()).forEach(partition -> partitions.put(firsts.get(partition), partition));
        Shuffles.Router router =
                key -> requireNonNull(partitions.floorEntry(key)).getValue();
        JavaRDD<long[]> taken = pairs.mapPartitions(strips -> Iterators.only(new long[0]));
        while (true) {
            JavaRDD<long[]> claims =
                    Rdds.cached(pairs.zipPartitions(taken, (strips, own) -> Iterators.only(claim(strips, own.next()))));
            if (firsts.size() == 1) {
                return claims;
            }
            JavaRDD<long[]> elsewhere = claims.mapPartitionsWithIndex(
                    (partition, only) -> Iterators.map(
                            only,
                            own -> members(own)
                                    .filter(key -> router.partition(key) != partition)
                                    .toArray()),
                    false);
            JavaRDD<long[]> next = Rdds.cached(Shuffles.route(elsewhere, 1, firsts.size(), router)
                    .map(keys -> Arrays.stream(keys).sorted().distinct().toArray()));
            if (Rdds.zip(taken, next, Arrays::equals).fold(true, Boolean::logicalAnd)) {
                return claims;
            }
            taken = next;
        }
    }

    private static long[] claim(Iterator<Strip> strips, long[] taken) {
        LongOpenHashSet claimed = new LongOpenHashSet(taken);
        LongArrayList claims = new LongArrayList();
        strips.forEachRemaining(strip -> {
            ScoredPairs pairs = strip.pairs();
            for (int row = 0; row < pairs.rows(); row++) {
                long owner = strip.owners()[row];
                for (int at = pairs.from(row); at < pairs.to(row) && !claimed.contains(owner); at++) {
                    long partner = strip.partners()[pairs.others()[at]];
                    if (claimed.add(partner)) {
                        claims.addElements(claims.size(), new long[] {partner, owner, pairs.scores()[0][at]});
                    }
                }
            }
        });
        return claims.toLongArray();
    }

    /** A claim on each of a strip's owners that has a partner: by the best one, or else by the first. */
    static long[] onOwners(Strip strip, boolean best) {
        LongArrayList claims = new LongArrayList();
        ScoredPairs pairs = strip.pairs();
        int[] scores = pairs.scores()[0];
        for (int row = 0; row < pairs.rows(); row++) {
            int chosen = pairs.from(row);
            for (int at = chosen + 1; best && at < pairs.to(row); at++) {
                chosen = scores[at] > scores[chosen] ? at : chosen;
            }
            if (chosen < pairs.to(row)) {
                claims.addElements(
                        claims.size(),
                        new long[] {strip.owners()[row], strip.partners()[pairs.others()[chosen]], scores[chosen]});
            }
        }
        return claims.toLongArray();
    }

    static LongStream members(long[] claims) {
        return IntStream.range(0, claims.length / WIDTH).mapToLong(claim -> claims[claim * WIDTH]);
    }

    /** Each member's earliest representative, by the member's position. The members must be of one partition. */
    static Map<Integer, Membership> earliest(long[] claims) {
        Map<Integer, Membership> byPosition = new HashMap<>();
        for (int at = 0; at < claims.length; at += WIDTH) {
            byPosition.merge(
                    Keys.position(claims[at]),
                    new Membership(claims[at + 1], (int) claims[at + 2]),
                    (a, b) -> a.representative() < b.representative() ? a : b);
        }
        return byPosition;
    }

    /** A point's place in a group. */
    record Membership(long representative, int score) implements Serializable {}
}
