package dev.docsim.join;

import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles.Addressed;
import dev.docsim.join.BlockPacker.Blocks;
import dev.docsim.join.StripMerger.Partial;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.PairScan;
import dev.docsim.kernel.VectorSpace;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.api.java.JavaRDD;

/**
 * Each point's partners that reach a score, in the points' order. A pair of blocks is scanned through their {@link
 * PrefixIndex} where that leaves few candidates, and otherwise by the kernel's screen. Points come as one sorted list
 * per partition.
 *
 * @param minScore the lowest published score that counts; {@link Scores#UNDEFINED} for every pair
 * @param blockSize points in a block, or 0 to choose
 */
record BlockedThresholdJoin(VectorSpace space, int minScore, int blockSize) implements Serializable {
    /** Bounds a task's memory, which holds all pairs between a run of points and one block. */
    private static final int MAX_PAIRS_PER_POINT = 8192;

    /**
     * Every pair once: a point's partners are the later points.
     *
     * @param density the expected share of pairs that reach the score, which sizes blocks and partitions
     */
    public JoinResult triangle(JavaRDD<List<Point>> points, double density) {
        return join(points, density, true);
    }

    /** A point's partners are all points. Its score with itself leaves out the terms that only it has. */
    public JoinResult square(JavaRDD<List<Point>> points) {
        return join(points, 1, false);
    }

    /** A query's partners are candidates, of which few are expected. */
    public JoinResult between(JavaRDD<List<Point>> queries, JavaRDD<List<Point>> candidates) {
        Blocks ofQueries = pack(queries, 0);
        return join(ofQueries, index(ofQueries), index(pack(candidates, 0)), (double) ofQueries.points(), false);
    }

    private JoinResult join(JavaRDD<List<Point>> points, double density, boolean triangle) {
        Blocks blocks = pack(points, density);
        CachedRdd<IndexedBlock> indexed = index(blocks);
        return join(blocks, indexed, indexed, density * blocks.points() * blocks.points(), triangle);
    }

    private Blocks pack(JavaRDD<List<Point>> points, double density) {
        return BlockPacker.forPairs(points.context().defaultParallelism(), blockSize)
                .pack(points, space, PointBlock.Copies.KEEP, (int) (MAX_PAIRS_PER_POINT / density));
    }

    private CachedRdd<IndexedBlock> index(Blocks blocks) {
        return CachedRdd.now(blocks.rdd().map(block -> IndexedBlock.of(block, minScore)));
    }

    private JoinResult join(
            Blocks owners, CachedRdd<IndexedBlock> own, CachedRdd<IndexedBlock> others, double rows, boolean triangle) {
        StripMerger strips = StripMerger.of(owners, rows);
        JavaRDD<Addressed<Partial>> partials = Rdds.cartesian(
                        own.rdd(), others.rdd(), (left, right) -> !triangle || left <= right)
                .flatMap(pair -> scan(pair._1(), pair._2(), triangle, strips));
        JoinResult joined = JoinResult.compute(strips.merge(partials, Strip::concatenate));
        own.release();
        others.release();
        return joined;
    }

    private Iterator<Addressed<Partial>> scan(
            IndexedBlock own, IndexedBlock others, boolean triangle, StripMerger strips) {
        InnerLoops loops = InnerLoops.fastest();
        boolean diagonal = triangle && own.points().index() == others.points().index();
        PairScan scan = PrefixScan.of(own, others, diagonal, minScore)
                .orElseGet(() -> own.points().scan(diagonal ? own.points() : others.points(), diagonal, minScore));
        // One task sends each strip even without pairs, so that every point has a row.
        boolean sendsAll = triangle ? diagonal : others.points().index() == 0;
        Iterator<Addressed<Partial>> all = Iterators.map(
                IntStream.range(0, StripMerger.count(own.points())).iterator(),
                strip -> strips.send(own.points(), strip, scan.next(Strip.POINTS), others.points(), loops));
        return IteratorUtils.filteredIterator(
                all, sent -> sendsAll || sent.batch().matches().pairs().size() > 0);
    }
}
