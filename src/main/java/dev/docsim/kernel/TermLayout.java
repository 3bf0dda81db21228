package dev.docsim.kernel;

import java.util.Arrays;

/**
 * Numbers the terms that two blocks share: first the head, which many targets have and which goes into panels, then the
 * tail. The head starts with the universal terms, which nearly every query has, such as an embedding's dimensions.
 */
final class TermLayout {
    static final int UNSHARED = -1;

    /** Without a head, only one query's sums must stay in cache. */
    static final int TILE_WITHOUT_HEAD = 8192;

    static final int TILE_WITH_HEAD = 2048;

    /** Bounds a tile's panels to 8 MB. */
    private static final int MAX_HEAD_TERMS = 2048;

    /** Below this average, panels would hold mostly zeros, so there is no head. */
    private static final double MIN_PRODUCTS_PER_PAIR = 0.4;

    /** The share of queries that makes a term universal. */
    private static final double UNIVERSAL_SHARE = 0.7;

    /** Fewer universal terms are not worth a loop of their own. */
    private static final int MIN_UNIVERSAL_TERMS = 16;

    private final RowSuffixes queries;
    private final RowSuffixes targets;
    private final int[] slots;
    private final int universalSize;
    private final int headSize;
    private final int size;

    TermLayout(RowSuffixes queries, RowSuffixes targets, double denseShare) {
        this.queries = queries;
        this.targets = targets;
        slots = new int[Math.max(queries.block().termLimit, targets.block().termLimit)];
        Arrays.fill(slots, UNSHARED);
        int common = Math.min(queries.block().termLimit, targets.block().termLimit);
        int minInQueries = isTriangle() ? 2 : 1;
        int targetRows = targets.block().rows();
        double minForHead = Math.max(1, denseShare * Math.max(Panel.WIDTH, targetRows));
        int maxInHead = productsPerPair() < MIN_PRODUCTS_PER_PAIR ? 0 : MAX_HEAD_TERMS;
        double minForUniversal =
                Math.max(minInQueries, UNIVERSAL_SHARE * queries.block().rows());
        int universal = number(0, maxInHead, minForUniversal, minForHead);
        universalSize = universal < MIN_UNIVERSAL_TERMS ? 0 : universal;
        headSize = number(universal, maxInHead, minInQueries, minForHead);
        size = number(headSize, common, minInQueries, 1);
    }

    /** Gives slots from {@code first} up to a limit to the terms that are frequent enough, and returns the next. */
    private int number(int first, int limit, double minInQueries, double minInTargets) {
        int common = Math.min(queries.block().termLimit, targets.block().termLimit);
        int next = first;
        for (int term = 0; term < common && next < limit; term++) {
            if (slots[term] == UNSHARED
                    && queries.frequency(term) >= minInQueries
                    && targets.frequency(term) >= minInTargets) {
                slots[term] = next++;
            }
        }
        return next;
    }

    /** How many terms a query and a target share, on average. */
    double productsPerPair() {
        int common = Math.min(queries.block().termLimit, targets.block().termLimit);
        double products = 0;
        for (int term = 0; term < common; term++) {
            products += (double) queries.frequency(term) * targets.frequency(term);
        }
        return products / queries.block().rows() / targets.block().rows();
    }

    RowSuffixes queries() {
        return queries;
    }

    RowSuffixes targets() {
        return targets;
    }

    boolean isTriangle() {
        return queries == targets;
    }

    int slot(int term) {
        return slots[term];
    }

    /** How many targets a {@link Tile} has; a power of two. */
    int tileSize() {
        return headSize > 0 ? TILE_WITH_HEAD : TILE_WITHOUT_HEAD;
    }

    int universalSize() {
        return universalSize;
    }

    int headSize() {
        return headSize;
    }

    int tailSize() {
        return size - headSize;
    }

    int headEntries(RowSuffixes rows) {
        return entries(rows, universalSize, headSize);
    }

    int tailEntries(RowSuffixes rows) {
        return entries(rows, headSize, size);
    }

    private int entries(RowSuffixes rows, int fromSlot, int toSlot) {
        int entries = 0;
        for (int term = 0; term < rows.block().termLimit; term++) {
            entries += slots[term] >= fromSlot && slots[term] < toSlot ? rows.frequency(term) : 0;
        }
        return entries;
    }
}
