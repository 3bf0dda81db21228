package dev.docsim.join;

import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.kernel.VectorSpace;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * Cuts sorted points into blocks of about equal work. The join shuffles points × blocks × k partial results, so blocks
 * are as few as memory and the number of cores allow.
 *
 * @param wanted how many blocks to make, where there is work for so many and memory needs no more
 * @param blockSize points in a block, or 0 to choose
 */
public record BlockPacker(int wanted, int blockSize) {
    /** Bounds one block's top-k candidates, which take 2k longs for each row, to about 130 MB. */
    private static final int MAX_NEIGHBORS_PER_BLOCK = 8_000_000;

    /** Costs are counted in vector entries, and a point costs this many more. */
    private static final int COST_PER_POINT = 16;

    /** A task holds two blocks, at about 20 bytes an entry. */
    private static final long MAX_COST = 8 << 20;

    private static final int MAX_POINTS = 1 << 17;

    /** Below this, a further task costs more than it saves. */
    private static final long MIN_COST = 64 << 10;

    /** The blocks, one in each partition, and the number of points in them. */
    public record Blocks(JavaRDD<PointBlock> rdd, long points) {
        int count() {
            return rdd().getNumPartitions();
        }
    }

    /** A partition's totals. Work estimates time; cost is what fills a block, and can limit its points instead. */
    private record Size(long points, long cost, long work, boolean stratified) implements Serializable {
        static Size of(List<Point> points, Cost cost) {
            long totalCost = 0;
            long totalWork = 0;
            for (Point point : points) {
                totalCost += cost.of(point);
                totalWork += BlockPacker.work(point);
            }
            return new Size(
                    points.size(),
                    totalCost,
                    totalWork,
                    !points.isEmpty() && points.get(0).stratum() != 0);
        }
    }

    /** A partition's points, and the cost of all points before them. */
    private record Run(long costBefore, List<Point> points) {}

    /** Wants enough blocks that their pairs give every core two tasks. */
    public static BlockPacker forPairs(int cores, int blockSize) {
        return new BlockPacker(cores == 1 ? 1 : (int) Math.ceil(0.5 + Math.sqrt(0.25 + 4.0 * cores)), blockSize);
    }

    public Blocks packForTopK(JavaRDD<List<Point>> points, VectorSpace space, int k) {
        return pack(points, space, PointBlock.Copies.FOLD, Math.max(2048, MAX_NEIGHBORS_PER_BLOCK / k));
    }

    /**
     * Packs points, of which each partition has one list.
     *
     * @param maxPoints how many a block may have for the join's own memory to stay bounded
     */
    public Blocks pack(JavaRDD<List<Point>> points, VectorSpace space, PointBlock.Copies copies, int maxPoints) {
        boolean byCount = blockSize > 0;
        long minPointCost = MAX_COST / Math.min(MAX_POINTS, maxPoints);
        Cost cost = point -> byCount ? 1 : Math.max(minPointCost, work(point));
        List<Size> sizes = Rdds.collect(points.map(list -> Size.of(list, cost)));
        long[] before = new long[sizes.size() + 1];
        Arrays.setAll(before, i -> i == 0 ? 0 : before[i - 1] + sizes.get(i - 1).cost());
        long total = Math.max(1, before[sizes.size()]);
        long totalWork = sizes.stream().mapToLong(Size::work).sum();
        long capacity = byCount
                ? blockSize
                : ceilDiv(total, blockCount(total, totalWork, sizes.stream().anyMatch(Size::stratified)));

        int[][] sources = new int[Math.toIntExact(ceilDiv(total, capacity))][];
        Arrays.setAll(
                sources,
                block -> IntStream.range(0, sizes.size())
                        .filter(part -> before[part] < (block + 1) * capacity && before[part + 1] >= block * capacity)
                        .toArray());
        JavaRDD<Run> runs = points.mapPartitionsWithIndex(
                (part, only) -> Iterators.map(only, list -> new Run(before[part], list)), false);
        JavaRDD<Run> runsByBlock = Rdds.coalesceGroups(runs, sources);
        JavaRDD<PointBlock> blocks = runsByBlock.mapPartitionsWithIndex(
                (block, all) -> Iterators.only(PointBlock.of(block, select(all, cost, block, capacity), space, copies)),
                false);
        return new Blocks(blocks, sizes.stream().mapToLong(Size::points).sum());
    }

    /** With strata there are few pairs, and most of the work is done for each point in each block that it meets. */
    private long blockCount(long cost, long work, boolean stratified) {
        return Math.max(
                ceilDiv(cost, MAX_COST),
                Math.max(1, Math.min(stratified ? (wanted + 1) / 2 : wanted, work / MIN_COST)));
    }

    private static List<Point> select(Iterator<Run> runs, Cost cost, int block, long capacity) {
        List<Point> selected = new ArrayList<>();
        while (runs.hasNext()) {
            Run run = runs.next();
            long position = run.costBefore();
            for (Point point : run.points()) {
                if (position / capacity == block) {
                    selected.add(point);
                }
                position += cost.of(point);
            }
        }
        return selected;
    }

    private static long work(Point point) {
        return point.vector().terms().length + (long) COST_PER_POINT;
    }

    static long ceilDiv(long a, long b) {
        return -Math.floorDiv(-a, b);
    }

    private interface Cost extends Serializable {
        long of(Point point);
    }
}
