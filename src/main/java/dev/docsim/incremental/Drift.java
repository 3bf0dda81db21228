package dev.docsim.incremental;

import dev.docsim.kernel.Block;
import dev.docsim.measure.Measure;
import dev.docsim.measure.Moments;
import dev.docsim.vector.VectorLayout;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What {@link DriftBound} needs to know of one vector in this run.
 *
 * @param lowScale its scale, as its history records it; 0 if the bound does not hold for it
 * @param highScale its scale, as it is compared with its history
 * @param offset l
 * @param termGrowth the largest ρ among its shared terms
 * @param excess e
 */
record Drift(double lowScale, double highScale, double offset, double termGrowth, double excess)
        implements Serializable {
    private static final Drift NO_SCORES = new Drift(0, 0, 0, 1, 0);
    private static final Drift UNBOUNDED = new Drift(0, 1, 0, 1, 0);

    /** One for each row, given each term's ρ. Hashed shingles have none, since they have no weights. */
    static List<Drift> of(Block block, double[] growth, VectorLayout.Segment terms) {
        return IntStream.range(0, block.rows())
                .mapToObj(row -> of(block, row, growth, terms))
                .toList();
    }

    private static Drift of(Block block, int row, double[] growth, VectorLayout.Segment terms) {
        Measure measure = block.space().ranking();
        Moments moments = block.moments(row);
        if (!moments.defined()) {
            return NO_SCORES;
        }
        // Values that are never negative add up to at least their norm. A correlation may have centred these.
        if (terms.start() == 0
                && moments.offset() * Math.sqrt((double) block.space().dimensions()) < moments.norm() / 2) {
            return UNBOUNDED;
        }
        double low = Double.MAX_VALUE;
        double high = 0;
        double termGrowth = 1;
        double excessSquares = 0;
        for (int at = block.from(row); at < block.to(row); at++) {
            double value = block.value(at);
            int term = block.term(at) - terms.start();
            double rho = growth.length == 0 || term < 0 ? 1 : growth[term];
            double excess = value - value / (rho * rho);
            excessSquares += excess * excess;
            termGrowth = rho > termGrowth ? rho : termGrowth;
            low = value > 0 && value < low ? value : low;
            high = value > high ? value : high;
        }
        double length = measure.isCorrelation() ? moments.spread() : moments.norm();
        double offset = measure.isCorrelation() ? moments.offset() / length : 0;
        return measure.isLinearInWeights()
                ? new Drift(1 / length, 1 / length, offset, termGrowth, Math.sqrt(excessSquares) / length)
                : new Drift(low / length, high / length, offset, Double.isFinite(termGrowth) ? 1 : termGrowth, 0);
    }

    /** The g of {@link DriftBound}, given the least scale in the vector's history. Infinite if there is no bound. */
    double growth(double leastScale) {
        if (highScale == 0) {
            return 1;
        }
        return Double.isInfinite(termGrowth) ? termGrowth : Math.max(1, highScale / leastScale);
    }
}
