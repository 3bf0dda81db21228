package dev.docsim.incremental;

import dev.docsim.measure.Scores;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Bounds tonight's score of a pair that is not in a stored list, from the list's ceiling.
 *
 * <p><b>What is known.</b> If b is a candidate for a and is not in a's list, then in some earlier run the pair scored
 * at most the list's ceiling c. That run is no older than the last full join, nor than the run in which a or b was
 * last joined against all. The {@link TermHistory} and each {@link VectorHistory} hold extremes over just those runs.
 * So the bound holds for whichever run it was, and no bounds are multiplied from night to night.
 *
 * <p><b>Scores.</b> Let u be a vector's transformed values over their norm, and l = 0. For a correlation, let u be the
 * values over their {@link Moments spread}, and l the offset over the spread. The score is then u(a)·u(b) − l(a)·l(b),
 * and |u|² = 1 + l². No value is negative. Primes mark tonight's quantities.
 *
 * <p><b>Drift.</b> Under the cosine and Pearson, a value of u is its weight times the vector's <i>scale</i>, 1 / norm
 * or 1 / spread. Let ρ(t) ≥ 1 bound the growth of term t's weights, and g(a) be tonight's scale over the least in a's
 * history. Then u′(a, t) ≤ g(a)·ρ(t)·u(a, t). Ranks, and Jaccard's ones, do not follow the weights. For them ρ = 1,
 * and g(a) is tonight's highest value of u over the lowest in the history, which gives the same inequality.
 *
 * <p><b>The dot product</b> d = u(a)·u(b) therefore has two bounds, with G = g(a)·g(b):
 *
 * <ol>
 *   <li>d′ ≤ G·ρ(a)²·d, where ρ(a) is the largest ρ among a's shared terms.
 *   <li>d′ = Σ u′(a, t)·u′(b, t) / ρ(t)² + Σ u′(a, t)·(1 − 1 / ρ(t)²)·u′(b, t) ≤ G·d + e(a)·|u′(b)| by Cauchy–Schwarz,
 *       where e(a) is the norm of the vector u′(a, t)·(1 − 1 / ρ(t)²). This is tighter where one rare term has moved.
 * </ol>
 *
 * <p><b>The score.</b> Both have the form d′ ≤ F·d + X. With L the greatest l in a history, d ≤ c + L(a)·L(b), and so
 * score′ ≤ F·c + X + L(b)·(F·L(a) − l′(a)) + l′(a)·(L(b) − l′(b)). Jaccard is not linear in d, and has its own {@link
 * Measure#grown}. Each quantity of b is replaced by its largest value among the candidates.
 *
 * <p><b>An embedding</b> adds a part to the score that never changes. The rest, d, is at most the terms' share s of the
 * score, so score′ ≤ c + (F − 1)·s + X.
 *
 * @param growth the largest g. The few candidates above it are joined against all, like new ones
 * @param offset the largest L
 * @param offsetFall the largest L − l′
 */
record DriftBound(double growth, double offset, double offsetFall) implements Serializable {
    /** Covers the rounding of the weights to float32, in both runs. */
    private static final double ROUNDING = 1 + 1e-6;

    /** The same for an embedding, which is scaled anew each night. */
    private static final double EMBEDDING_ROUNDING = 1e-6;

    /** A g that costs hardly any proof, so that no candidate up to it is worth joining again. */
    private static final double HARMLESS_GROWTH = 1.005;

    /** One block's share of the bound, with its few highest values of g. */
    @SuppressWarnings("ArrayRecordComponent")
    record Extremes(int candidates, double[] highestGrowths, double offset, double offsetFall)
            implements Serializable {}

    static Extremes extremes(TrackedBlock candidates) {
        double[] growths = new double[candidates.size()];
        int bounded = 0;
        double offset = 0;
        double offsetFall = 0;
        for (int point = 0; point < candidates.size(); point++) {
            if (Double.isFinite(candidates.growth(point))) {
                growths[bounded++] = candidates.growth(point);
                double greatest = candidates.history().offsets()[point];
                offset = Math.max(offset, greatest);
                offsetFall =
                        Math.max(offsetFall, greatest - candidates.drift(point).offset());
            }
        }
        Arrays.sort(growths, 0, bounded);
        int from = Math.max(0, bounded - 4 * outliers(bounded) - 8);
        return new Extremes(bounded, Arrays.copyOfRange(growths, from, bounded), offset, offsetFall);
    }

    static DriftBound of(List<Extremes> blocks) {
        double[] highest = DoubleStream.concat(
                        DoubleStream.of(1),
                        blocks.stream().map(Extremes::highestGrowths).flatMapToDouble(Arrays::stream))
                .sorted()
                .toArray();
        int last = highest.length - 1;
        int outliers = Math.min(
                last, outliers(blocks.stream().mapToInt(Extremes::candidates).sum()));
        return new DriftBound(
                Math.max(highest[last - outliers], Math.min(highest[last], HARMLESS_GROWTH)),
                blocks.stream().mapToDouble(Extremes::offset).max().orElse(0),
                blocks.stream().mapToDouble(Extremes::offsetFall).max().orElse(0));
    }

    /** One outlier would loosen the bound for all, so it leaves out a thousandth, and a few of a small corpus. */
    private static int outliers(int candidates) {
        return Math.max(candidates / 1000, Math.min(10, candidates / 30));
    }

    /** The highest published score that a point can now have with a covered candidate outside its list. */
    int maxScore(TrackedBlock queries, int point, int ceiling, double termShare) {
        Drift drift = queries.drift(point);
        double both = queries.growth(point) * growth * ROUNDING;
        if (Double.isInfinite(both)) {
            return Integer.MAX_VALUE;
        }
        // The ceiling is a published score, so the true one may be higher by half a unit.
        double before = (ceiling + 0.5) / Scores.ONE;
        double byRatio = maxScore(queries, point, before, both * drift.termGrowth() * drift.termGrowth(), termShare);
        double byExcess =
                maxScore(queries, point, before, both, termShare) + drift.excess() * Math.sqrt(1 + offset * offset);
        return Scores.round(Math.min(1, Math.min(byRatio, byExcess) * ROUNDING));
    }

    private double maxScore(TrackedBlock queries, int point, double before, double factor, double termShare) {
        if (termShare < 1) {
            return before + (factor - 1) * termShare + EMBEDDING_ROUNDING;
        }
        double ownOffset = queries.drift(point).offset();
        return queries.block().vectors().space().ranking().grown(before, factor)
                + offset * (factor * queries.history().offsets()[point] - ownOffset)
                + ownOffset * offsetFall;
    }
}
