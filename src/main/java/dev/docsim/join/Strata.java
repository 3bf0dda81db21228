package dev.docsim.join;

import dev.docsim.kernel.Block;
import dev.docsim.kernel.ExactScorer;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.PairScan;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.TopKJoin;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins two blocks stratum by stratum, so that no pair across strata is computed. A large stratum goes through the
 * kernel, and a small one is scored pair by pair. Not thread-safe.
 */
public final class Strata {
    /**
     * Setting the kernel up costs about as much as so many products, and so many more for each term of the vocabulary.
     */
    private static final int SETUP_PRODUCTS = 300_000;

    private static final int SETUP_PRODUCTS_PER_TERM = 6;

    private final PointBlock first;
    private final PointBlock second;
    private final Long2ObjectOpenHashMap<Stratum> strata = new Long2ObjectOpenHashMap<>();

    /** Whose partners are wanted. */
    public enum Directions {
        /** Each row's within the first block, which is also the second. */
        WITHIN,
        FIRST,
        BOTH
    }

    /** A stratum's rows in each block, and what the kernel has found for them, if it is large. */
    private static final class Stratum {
        final IntArrayList firstRows = new IntArrayList(2);
        final IntArrayList secondRows = new IntArrayList(2);

        @Nullable
        ScoredPairs ofFirst;

        @Nullable
        ScoredPairs ofSecond;
    }

    public Strata(PointBlock first, PointBlock second) {
        this.first = first;
        this.second = second;
        for (int row = 0; row < first.strata().length; row++) {
            strata.computeIfAbsent(first.strata()[row], unknown -> new Stratum())
                    .firstRows
                    .add(row);
        }
        for (int row = 0; row < second.strata().length; row++) {
            strata.computeIfAbsent(second.strata()[row], unknown -> new Stratum())
                    .secondRows
                    .add(row);
        }
    }

    private Stream<Stratum> large() {
        Block vectors = first.vectors();
        double length = vectors.rows() == 0 ? 0 : 4 + (double) vectors.to(vectors.rows() - 1) / vectors.rows();
        double setup = SETUP_PRODUCTS + (double) SETUP_PRODUCTS_PER_TERM * vectors.termLimit();
        return strata.values().stream()
                .filter(stratum -> length * stratum.firstRows.size() * stratum.secondRows.size() > setup);
    }

    /** Each row's best partners, as the kernel gives them. The second block's are empty unless both are wanted. */
    public TopKJoin.BothDirections best(TopKJoin kernel, Directions directions) {
        large().forEach(stratum -> {
            Block own = first.vectors().select(stratum.firstRows.toIntArray());
            Block others =
                    directions == Directions.WITHIN ? own : second.vectors().select(stratum.secondRows.toIntArray());
            if (directions == Directions.BOTH) {
                TopKJoin.BothDirections found = kernel.between(own, others);
                stratum.ofFirst = found.ofFirst();
                stratum.ofSecond = found.ofSecond();
            } else {
                stratum.ofFirst = directions == Directions.WITHIN ? kernel.within(own) : kernel.against(own, others);
            }
        });
        int wanted = directions == Directions.BOTH ? second.vectors().rows() : 0;
        return new TopKJoin.BothDirections(
                new Lists(true, false, kernel.minScore(), kernel.k())
                        .next(first.vectors().rows()),
                new Lists(false, false, kernel.minScore(), kernel.k()).next(wanted));
    }

    /** The first block's partners that reach a published score, ascending. */
    PairScan scan(boolean triangle, int minScore) {
        // Without a positive score, every pair is listed, and they would not all fit in memory at once.
        large().filter(stratum -> minScore > 0).forEach(stratum -> {
            Block own = first.vectors().select(stratum.firstRows.toIntArray());
            Block others = triangle ? own : second.vectors().select(stratum.secondRows.toIntArray());
            stratum.ofFirst = PairScan.of(own, others, triangle, minScore, InnerLoops.fastest())
                    .next(own.rows());
        });
        return new Lists(true, triangle, minScore, 0);
    }

    /** One block's lists, row by row. */
    private final class Lists implements PairScan {
        private final boolean ofFirst;
        private final boolean triangle;
        private final int minScore;

        /** 0 for all partners, ascending. */
        private final int k;

        private final PointBlock own;
        private final ExactScorer exact;

        /** The current row's partners, each as its negated score above its row. */
        private final LongArrayList partners = new LongArrayList();

        private int next;

        Lists(boolean ofFirst, boolean triangle, int minScore, int k) {
            this.ofFirst = ofFirst;
            this.triangle = triangle;
            this.minScore = minScore;
            this.k = k;
            own = ofFirst ? first : second;
            exact = new ExactScorer(own.vectors(), (ofFirst ? second : first).vectors());
        }

        @Override
        public ScoredPairs next(int rows) {
            ScoredPairs.Builder pairs =
                    new ScoredPairs.Builder(own.vectors().space().measures().size());
            for (int end = Math.min(next + rows, own.vectors().rows()); next < end; next++) {
                Stratum stratum = strata.get(own.strata()[next]);
                IntArrayList ownRows = ofFirst ? stratum.firstRows : stratum.secondRows;
                IntArrayList otherRows = ofFirst ? stratum.secondRows : stratum.firstRows;
                ScoredPairs found = ofFirst ? stratum.ofFirst : stratum.ofSecond;
                int index = Arrays.binarySearch(ownRows.elements(), 0, ownRows.size(), next);
                if (found == null) {
                    scoreEach(otherRows, triangle ? index + 1 : 0, pairs);
                } else {
                    for (int at = found.from(index); at < found.to(index); at++) {
                        pairs.copy(otherRows.getInt(found.others()[at]), found, at);
                    }
                }
                pairs.endRow();
            }
            return pairs.build();
        }

        private void scoreEach(IntArrayList otherRows, int from, ScoredPairs.Builder pairs) {
            partners.clear();
            for (int i = from; i < otherRows.size(); i++) {
                int score = exact.score(next, otherRows.getInt(i), 0);
                if (score >= minScore) {
                    partners.add((long) -score << 32 | otherRows.getInt(i));
                }
            }
            if (k > 0) {
                Arrays.sort(partners.elements(), 0, partners.size());
                partners.size(Math.min(k, partners.size()));
            }
            for (int i = 0; i < partners.size(); i++) {
                exact.addTo(pairs, next, (int) partners.getLong(i), -(int) (partners.getLong(i) >> 32));
            }
        }
    }
}
