package dev.docsim.kernel;

import java.util.Arrays;

/** Estimates every pair's cosine in float32, and reports the pairs that reach either side's floor. Not thread-safe. */
final class Screen {
    /** A floor that nothing reaches. */
    static final float UNREACHABLE = Float.POSITIVE_INFINITY;

    /** Queries that share a panel while it is in cache. */
    private static final int BATCH = 64;

    /** Receives the pairs that pass the screen, and may raise floors as it goes. */
    interface Survivors {
        void accept(int query, int target, float cosine);
    }

    private final InnerLoops loops;
    private final UnitRows queries;
    private final float[] queryFloors;
    private final float[] targetFloors;
    private final Survivors survivors;
    private final boolean triangle;
    private final boolean hasHead;
    private final boolean hasUniversal;
    private final Tile tile;
    private final float[][] sums;
    private final float[] tileFloors;

    /** The targets that a query's tail adds to. Up to this many are quicker to visit than all sums are to scan. */
    private final int[] touched;

    /** The current tile's first target, and how many it has. */
    private int first;

    private int size;

    /** If queries and targets are the same rows, each pair is reported once, with the target before the query. */
    Screen(TermLayout layout, float[] queryFloors, float[] targetFloors, InnerLoops loops, Survivors survivors) {
        this.loops = loops;
        this.queryFloors = queryFloors;
        this.targetFloors = targetFloors;
        this.survivors = survivors;
        triangle = layout.isTriangle();
        hasHead = layout.headSize() > 0;
        hasUniversal = layout.universalSize() > 0;
        sums = new float[hasHead ? BATCH : 1][layout.tileSize()];
        tileFloors = new float[layout.tileSize()];
        touched = new int[layout.tileSize() / 16];
        queries = new UnitRows(layout.queries(), layout);
        tile = new Tile(triangle ? queries : new UnitRows(layout.targets(), layout), layout, targetFloors.length);
    }

    /** Screens all queries against the tile of targets that starts at {@code from}. */
    void sweep(int from) {
        first = from;
        size = Math.min(tileFloors.length, targetFloors.length - from);
        tile.load(from, from + size);
        Arrays.fill(tileFloors, UNREACHABLE);
        System.arraycopy(targetFloors, from, tileFloors, 0, size);
        boolean floorsArePositive = allPositive(tileFloors) && allPositive(queryFloors);
        for (int query = triangle ? from : 0; query < queryFloors.length; query += BATCH) {
            sweepBatch(query, Math.min(query + BATCH, queryFloors.length), floorsArePositive);
        }
    }

    private static boolean allPositive(float[] floors) {
        for (float floor : floors) {
            if (floor <= 0) {
                return false;
            }
        }
        return true;
    }

    private void sweepBatch(int from, int to, boolean floorsArePositive) {
        for (int at = 0; hasHead && at < targetsOf(to - 1); at += Panel.WIDTH) {
            multiplyPanel(from, to, at);
        }
        for (int query = from; query < to; query++) {
            finish(query, hasHead ? sums[query - from] : sums[0], floorsArePositive);
        }
    }

    private void multiplyPanel(int from, int to, int at) {
        int[] panel = tile.panels[at / Panel.WIDTH];
        for (int query = from; query < to; query++) {
            loops.multiply(queries.head, query, panel, sums[query - from], at);
        }
        for (int query = from; hasUniversal && query < to; query += InnerLoops.QUERY_GROUP) {
            loops.addUniversal(queries.universal[query / InnerLoops.QUERY_GROUP], panel, sums, query - from, at);
        }
    }

    /** Adds the tail's products and reports. Without a head, no panel overwrites the sums, so they are zeroed here. */
    private void finish(int query, float[] querySums, boolean floorsArePositive) {
        int products = tile.accumulate(queries.tail, query, querySums);
        if (hasHead) {
            reportAll(query, querySums);
        } else if (floorsArePositive && products <= touched.length) {
            reportTouched(query, querySums, products);
        } else {
            reportAll(query, querySums);
            Arrays.fill(querySums, 0, size, 0);
        }
    }

    private void reportAll(int query, float[] querySums) {
        int end = targetsOf(query);
        int at = loops.nextReaching(querySums, queryFloors[query], tileFloors, 0, end);
        while (at < end) {
            report(query, at, querySums[at]);
            at = loops.nextReaching(querySums, queryFloors[query], tileFloors, at + 1, end);
        }
    }

    private void reportTouched(int query, float[] querySums, int products) {
        tile.listTouched(queries.tail, query, touched);
        int end = targetsOf(query);
        for (int i = 0; i < products; i++) {
            int at = touched[i];
            float sum = querySums[at];
            querySums[at] = 0;
            if ((sum >= queryFloors[query] || sum >= tileFloors[at]) && at < end) {
                report(query, at, sum);
            }
        }
    }

    private void report(int query, int at, float cosine) {
        survivors.accept(query, first + at, cosine);
        tileFloors[at] = targetFloors[first + at];
    }

    /** How many of the tile's targets a query is paired with. */
    private int targetsOf(int query) {
        return triangle ? Math.min(size, query - first) : size;
    }
}
