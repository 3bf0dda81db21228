package dev.docsim.measure;

/**
 * A similarity of two sparse vectors over V coordinates. Implementations are immutable and symmetric, and their score
 * rises with the dot product.
 */
public interface Measure extends Scoring {

    /**
     * The values whose dot product the measure needs, one for each weight. They are all zero exactly when the
     * document's score is undefined.
     */
    double[] transform(float[] weights, long dimensions);

    /** Whether a document with these weights has scores. */
    default boolean defines(float[] weights, long dimensions) {
        boolean surelyVaries = weights.length > 0 && weights.length < dimensions && weights[weights.length - 1] != 0;
        return surelyVaries
                || Moments.of(transform(weights, dimensions), dimensions).defined();
    }

    /** Whether {@link #score} corrects for the means, so that a dot product of 0 is not a score of 0. */
    default boolean isCorrelation() {
        return false;
    }

    /** Whether {@link #transform} leaves the weights as they are, apart from centring them. */
    default boolean isLinearInWeights() {
        return false;
    }

    /**
     * The most that a score becomes if two vectors' scales grow by this factor together, and they share no further
     * term. It leaves out a correlation's correction for the means.
     */
    default double grown(double score, double factor) {
        return score * factor;
    }

    /** The score of two transformed vectors, from their dot product and their moments. */
    double score(double dot, Moments a, Moments b);

    /** The lowest cosine of the transformed vectors at which {@code a} can reach this positive score with any other. */
    double minCosine(double score, Moments a, Moments.Range others);

    /**
     * Bounds the score's error for each unit of relative error in the products.
     *
     * @param score the score itself, or 1 if some value is negative
     */
    double sensitivity(double score, Moments a, Moments.Range others);
}
