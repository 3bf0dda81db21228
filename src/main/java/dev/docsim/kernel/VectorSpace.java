package dev.docsim.kernel;

import dev.docsim.measure.Measure;
import dev.docsim.measure.Moments;
import dev.docsim.measure.Scores;
import java.io.Serializable;
import java.util.List;

/**
 * The number of coordinates that vectors have, and the measures that compare them.
 *
 * @param dimensions V, the size of the whole vocabulary
 * @param measures each gets a score; the first ranks and filters
 */
public record VectorSpace(long dimensions, List<Measure> measures) implements Serializable {
    /** With the first measure only. */
    public VectorSpace forRanking() {
        return new VectorSpace(dimensions, List.of(ranking()));
    }

    /** False if so little of the vector is in shared terms that it cannot reach this positive score with any other. */
    public boolean canReach(WeightVector vector, int minScore) {
        double[] values = ranking().transform(vector.values(), dimensions);
        Moments moments = Moments.of(values, dimensions);
        double shared = 0;
        for (int at = 0; at < vector.terms().length; at++) {
            shared += values[at] * values[at];
        }
        return moments.defined()
                && Math.sqrt(shared)
                        >= moments.norm()
                                * ranking().minCosine(Scores.leastRoundingTo(minScore), moments, Moments.Range.ANY);
    }

    public Measure ranking() {
        return measures.get(0);
    }
}
