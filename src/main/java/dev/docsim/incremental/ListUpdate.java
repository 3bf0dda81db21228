package dev.docsim.incremental;

import static java.util.Objects.requireNonNull;

import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.join.PointBlock;
import dev.docsim.state.StateFiles.Kind;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * One night's update of the stored lists. It scores them again and proves those that it can. Then it joins the other
 * points against all, which also finds their places in the proven lists.
 */
final class ListUpdate {
    private final JoinSides sides;
    private final BroadcastValue<Changes> changes;
    private final Map<Kind, CachedRdd<TrackedBlock>> blocks = new EnumMap<>(Kind.class);
    private final CachedRdd<Rescored> rescored;
    private final List<Verdict> verdicts;
    private final Fresh fresh;

    /** A block's stored lists with tonight's scores, and the ordinals of those that could not be proven. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Rescored(Lists lists, int[] unproven) implements Serializable {}

    /** What the driver learns of a block of queries. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Verdict(int firstOrdinal, int size, int[] unproven, int[] outside) implements Serializable {}

    /** Scores the stored lists again, which tells how much is left to join. */
    ListUpdate(JoinSides sides, BroadcastValue<Changes> changes) {
        this.sides = sides;
        this.changes = changes;
        sides.track(changes).forEach((side, tracked) -> blocks.put(side, new CachedRdd<>(tracked)));
        DriftBound bound = DriftBound.of(Rdds.collect(candidates().map(DriftBound::extremes)));
        ListRule rule = sides.rule();
        int[][] allForEach = new int[queries().getNumPartitions()][];
        Arrays.fill(
                allForEach, IntStream.range(0, candidates().getNumPartitions()).toArray());
        rescored = new CachedRdd<>(queries()
                .zipPartitions(
                        Rdds.coalesceGroups(candidates(), allForEach),
                        (own, others) -> Iterators.only(rescore(own.next(), others, changes.get(), rule, bound))));
        verdicts = Rdds.collect(Rdds.zip(
                queries(),
                rescored.rdd(),
                (block, lists) -> new Verdict(
                        Ranges.first(block.ordinals()), block.size(), lists.unproven(), block.outside(bound))));
        List<int[]> outside = sides.isSymmetric()
                ? verdicts.stream().map(Verdict::outside).toList()
                : Rdds.collect(candidates().map(block -> block.outside(bound)));
        fresh = Fresh.of(verdicts.stream().map(Verdict::unproven).toList(), outside, sides.isSymmetric());
    }

    private JavaRDD<TrackedBlock> queries() {
        return requireNonNull(blocks.get(Kind.QUERIES)).rdd();
    }

    private JavaRDD<TrackedBlock> candidates() {
        return sides.isSymmetric()
                ? queries()
                : requireNonNull(blocks.get(Kind.CANDIDATES)).rdd();
    }

    private static Rescored rescore(
            TrackedBlock own, Iterator<TrackedBlock> candidates, Changes changes, ListRule rule, DriftBound bound) {
        Lists lists = Lists.stored(
                own.ordinals(), own.block().vectors().space().measures().size(), changes);
        candidates.forEachRemaining(others -> lists.score(own, others));
        IntStream unproven = IntStream.range(0, own.size()).filter(point -> {
            int ceiling = lists.ceilings()[point];
            boolean hasScores =
                    own.block().vectors().moments(own.block().rowOf()[point]).defined();
            return ceiling == Lists.UNKNOWN
                    || (hasScores
                            && !rule.isProven(
                                    lists.pairs(),
                                    point,
                                    bound.maxScore(
                                            own, point, ceiling, changes.terms().weight())));
        });
        return new Rescored(lists, unproven.map(point -> own.ordinals()[point]).toArray());
    }

    long lists() {
        return verdicts.stream().mapToLong(Verdict::size).sum();
    }

    long rejoined() {
        return fresh.queries().cardinality();
    }

    /** Joins the fresh points. The lists are computed when they are first used, and are then cached. */
    JavaRDD<Lists> finish(Engine engine) {
        BroadcastValue<Fresh> shared = engine.broadcast(fresh);
        JavaRDD<Tuple2<PointBlock, int[]>> kept = Rdds.zip(
                queries(),
                rescored.rdd(),
                (block, lists) -> new Tuple2<>(block.block(), lists.lists().ceilings()));
        JavaRDD<FreshJoin.Found> ofQueries = join(kept, Kind.CANDIDATES, engine.broadcast(fresh.candidates()), shared);
        JavaRDD<Additions> additions;
        if (sides.isSymmetric()) {
            additions = ofQueries.flatMap(
                    found -> List.of(found.toBlock(), found.toFresh()).iterator());
        } else {
            JavaRDD<Tuple2<PointBlock, int[]>> withoutLists = candidates().map(block -> {
                int[] ceilings = new int[block.size()];
                Arrays.fill(ceilings, Lists.UNKNOWN);
                return new Tuple2<>(block.block(), ceilings);
            });
            additions = ofQueries
                    .map(FreshJoin.Found::toBlock)
                    .union(join(withoutLists, Kind.QUERIES, engine.broadcast(fresh.queries()), shared)
                            .map(FreshJoin.Found::toFresh));
        }
        int[] starts = Ranges.starts(verdicts.stream().mapToInt(Verdict::firstOrdinal));
        JavaRDD<List<Additions>> byBlock =
                Shuffles.exchange(additions, starts.length, some -> some.split(starts), IteratorUtils::toList);
        ListRule rule = sides.rule();
        return Rdds.cached(Rdds.zip(
                rescored.rdd(),
                byBlock,
                (own, added) -> new ListMerger(rule, shared.get(), own.lists(), added).merge()));
    }

    private JavaRDD<FreshJoin.Found> join(
            JavaRDD<Tuple2<PointBlock, int[]>> withCeilings,
            Kind side,
            BroadcastValue<BitSet> chosen,
            BroadcastValue<Fresh> shared) {
        Ordinals ordinals = changes.get().ordinals();
        ListRule rule = sides.rule();
        JavaRDD<PointBlock> freshBlocks = sides.select(side, chosen, ordinals, withCeilings.getNumPartitions());
        return Rdds.cartesian(withCeilings, freshBlocks, (left, right) -> true)
                .map(pair -> new FreshJoin(rule, ordinals, shared.get())
                        .join(pair._1()._1(), pair._1()._2(), pair._2()));
    }

    /** Each side's history after the update. */
    Map<Kind, JavaRDD<VectorHistory>> histories(Engine engine) {
        Map<Kind, JavaRDD<VectorHistory>> histories = new EnumMap<>(Kind.class);
        blocks.forEach((side, tracked) -> {
            BroadcastValue<BitSet> joined =
                    engine.broadcast(side == Kind.QUERIES ? fresh.queries() : fresh.candidates());
            histories.put(side, tracked.rdd().map(block -> block.nextHistory(joined.get())));
        });
        return histories;
    }

    /** Frees the caches, for a night that does a full join after all. */
    void release() {
        rescored.release();
        blocks.values().forEach(CachedRdd::release);
    }
}
