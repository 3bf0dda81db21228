package dev.docsim.command.duplicates;

import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Keys;
import dev.docsim.engine.LazyList;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.Point;
import dev.docsim.join.PointSample;
import dev.docsim.join.Strip;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.measure.Threshold;
import dev.docsim.pipeline.Pipeline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * Groups contenders: in their order, each joins the earliest representative that it is close to, or becomes one.
 *
 * <p>A large group has too many pairs to list, but only those with its representative matter. So a round takes as many
 * of the first points as have few pairs, and groups those. The later points are then compared with the new
 * representatives alone, and the next round goes on with the rest. Most corpora need one round.
 */
final class Grouping {
    /** A round costs about as much as listing so many pairs: for itself, and for each point that is left. */
    private static final double PAIRS_PER_ROUND = 500_000;

    private static final double PAIRS_PER_POINT = 20;

    private final Pipeline pipeline;
    private final VectorSpace space;
    private final Threshold threshold;
    private final JavaRDD<List<Contender>> contenders;

    /** For each partition, the contenders that are still to be grouped. */
    private final List<BitSet> open;

    /** Chooses points by their keys. */
    private interface KeyFilter {
        boolean accepts(long key);
    }

    /** Only the contenders at the {@code chosen} indices take part. */
    Grouping(
            Pipeline pipeline,
            VectorSpace space,
            Threshold threshold,
            JavaRDD<List<Contender>> contenders,
            List<BitSet> chosen) {
        this.pipeline = pipeline;
        this.space = space;
        this.threshold = threshold;
        this.contenders = contenders;
        open = chosen.stream().map(own -> (BitSet) own.clone()).toList();
    }

    /** The {@link Claims} of all rounds. */
    JavaRDD<long[]> claims() {
        List<JavaRDD<long[]>> claims = new ArrayList<>();
        while (true) {
            long left = count(key -> true);
            double maxPairs = Math.max(PAIRS_PER_ROUND, PAIRS_PER_POINT * left);
            long cut = pipeline.time(
                    "join",
                    () -> PointSample.cutAfterPairs(points(key -> true), left, space, threshold.minScore(), maxPairs));
            KeyFilter early = key -> key < cut;
            JavaRDD<Strip> pairs = findClosePairs(new JoinRequest.Pairs(space, points(early), count(early), threshold));
            claims.add(pipeline.time("group", () -> Claims.of(pairs)));
            if (cut == Long.MAX_VALUE) {
                return Rdds.union(claims);
            }
            close(claims.get(claims.size() - 1));
            JavaRDD<Strip> late =
                    findClosePairs(new JoinRequest.Between(space, points(key -> key >= cut), points(early), threshold));
            claims.add(late.map(strip -> Claims.onOwners(strip, false)));
            close(claims.get(claims.size() - 1));
            open.subList(0, Keys.partition(cut)).forEach(BitSet::clear);
            open.get(Keys.partition(cut)).clear(0, Keys.position(cut));
        }
    }

    private JavaRDD<Strip> findClosePairs(JoinRequest request) {
        JavaRDD<Strip> strips = pipeline.join(request).strips();
        return pipeline.method().ranksByContainment()
                ? SharedRunFilter.filter(
                        strips,
                        contenders,
                        (partition, index) -> partition.get(index).wordHashes())
                : strips;
    }

    private void close(JavaRDD<long[]> claims) {
        List<BitSet> members = pipeline.time(
                "group",
                () -> Rdds.collect(Shuffles.byKey(claims, Claims.WIDTH, open.size())
                        .map(own -> Keys.positions(Claims.members(own).toArray()))));
        IntStream.range(0, open.size()).forEach(partition -> open.get(partition).andNot(members.get(partition)));
    }

    private BitSet select(int partition, KeyFilter filter) {
        return open.get(partition).stream()
                .filter(index -> filter.accepts(Keys.of(partition, index)))
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private long count(KeyFilter filter) {
        return IntStream.range(0, open.size())
                .mapToLong(partition -> select(partition, filter).cardinality())
                .sum();
    }

    private JavaRDD<List<Point>> points(KeyFilter filter) {
        BroadcastValue<List<BitSet>> chosen = pipeline.engine()
                .broadcast(IntStream.range(0, open.size())
                        .mapToObj(partition -> select(partition, filter))
                        .toList());
        return contenders.mapPartitionsWithIndex(
                (partition, only) -> Iterators.map(only, all -> {
                    int[] indices = chosen.get().get(partition).stream().toArray();
                    return LazyList.of(indices.length, i -> {
                        long key = Keys.of(partition, indices[i]);
                        Contender contender = all.get(indices[i]);
                        return new Point(key, key, contender.stratum(), contender.vector());
                    });
                }),
                false);
    }
}
