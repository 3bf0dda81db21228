package dev.docsim.join;

import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles.Addressed;
import dev.docsim.join.BlockPacker.Blocks;
import dev.docsim.join.StripMerger.Partial;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.TopKJoin;
import dev.docsim.kernel.VectorSpace;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;

/**
 * Each point's k best partners, best first, ties in the points' order. Points come as one sorted list per partition.
 *
 * @param minScore the lowest published score that counts; positive
 * @param blockSize points in a block, or 0 to choose
 */
record BlockedTopKJoin(VectorSpace space, int k, int minScore, int blockSize) implements Serializable {

    /**
     * Over the triangle, each pair is screened once, but a point keeps a list for every block. With up to so many
     * points for each of the k, the lists cost more than screening each pair twice.
     */
    private static final int MAX_POINTS_PER_NEIGHBOR = 200;

    /** A block with its rows' neighbours within it, which give every later task a floor. */
    private record SelfJoined(PointBlock block, ScoredPairs within) implements Serializable {}

    /** Neighbours within one collection, over the upper triangle of blocks. */
    public JoinResult within(JavaRDD<List<Point>> points) {
        Blocks blocks = pack(points);
        if (blockSize == 0 && blocks.points() <= (long) MAX_POINTS_PER_NEIGHBOR * k) {
            return against(blocks, points);
        }
        StripMerger strips = StripMerger.of(blocks, blocks.points() * (double) Math.min(k, blocks.points()));

        CachedRdd<SelfJoined> selfJoined =
                CachedRdd.now(blocks.rdd().map(block -> new SelfJoined(block, block.bestWithin(kernel(block)))));

        JavaRDD<Addressed<Partial>> partials = Rdds.cartesian(
                        selfJoined.rdd(), selfJoined.rdd(), (left, right) -> left <= right)
                .flatMap(pair -> joinBlocks(pair._1(), pair._2(), strips));
        JoinResult joined = JoinResult.compute(strips.merge(partials, lists -> Strip.best(lists, k)));
        selfJoined.release();
        return joined;
    }

    /** Neighbours of the queries among the candidates. */
    public JoinResult against(JavaRDD<List<Point>> queries, JavaRDD<List<Point>> candidates) {
        return against(pack(queries), candidates);
    }

    private JoinResult against(Blocks ofQueries, JavaRDD<List<Point>> candidates) {
        // A query keeps a list for each block of candidates, so those are as few as give every core two tasks.
        int wanted = (int) BlockPacker.ceilDiv(2L * candidates.context().defaultParallelism(), ofQueries.count());
        Blocks ofCandidates =
                new BlockPacker(wanted, blockSize).pack(candidates, space, PointBlock.Copies.FOLD, Integer.MAX_VALUE);
        StripMerger strips =
                StripMerger.of(ofQueries, ofQueries.points() * (double) Math.min(k, ofCandidates.points()));
        CachedRdd<PointBlock> queryBlocks = CachedRdd.now(ofQueries.rdd());
        CachedRdd<PointBlock> candidateBlocks = CachedRdd.now(ofCandidates.rdd());
        JavaRDD<Addressed<Partial>> partials = Rdds.cartesian(
                        queryBlocks.rdd(), candidateBlocks.rdd(), (left, right) -> true)
                .flatMap(pair -> {
                    ScoredPairs best = pair._1().bestIn(pair._2(), kernel(pair._2()));
                    return send(pair._1(), best, pair._2(), strips).iterator();
                });
        JoinResult joined = JoinResult.compute(strips.merge(partials, lists -> Strip.best(lists, k)));
        queryBlocks.release();
        candidateBlocks.release();
        return joined;
    }

    private Blocks pack(JavaRDD<List<Point>> points) {
        return BlockPacker.forPairs(points.context().defaultParallelism(), blockSize)
                .packForTopK(points, space, k);
    }

    /** A kernel for k + 1 partners, since a point may find itself, or fewer if the candidates are fewer. */
    private TopKJoin kernel(PointBlock... candidates) {
        int rows = Arrays.stream(candidates)
                .mapToInt(block -> block.vectors().rows())
                .sum();
        return new TopKJoin(Math.min(k, rows) + 1, minScore, InnerLoops.fastest());
    }

    private Iterator<Addressed<Partial>> joinBlocks(SelfJoined first, SelfJoined second, StripMerger strips) {
        PointBlock a = first.block();
        PointBlock b = second.block();
        if (a.index() == b.index()) {
            return send(a, first.within(), a, strips).iterator();
        }
        TopKJoin.BothDirections found = a.bestBetween(first.within(), b, second.within(), kernel(a, b));
        return Stream.concat(send(a, found.ofFirst(), b, strips), send(b, found.ofSecond(), a, strips))
                .iterator();
    }

    private Stream<Addressed<Partial>> send(PointBlock own, ScoredPairs byRow, PointBlock others, StripMerger strips) {
        return IntStream.range(0, StripMerger.count(own)).mapToObj(strip -> {
            int end = Math.min(own.size(), (strip + 1) * Strip.POINTS);
            ScoredPairs pairs = own.bestPoints(strip * Strip.POINTS, end, byRow, others, k);
            return strips.send(own, strip, pairs, others, InnerLoops.fastest());
        });
    }
}
