package dev.docsim.tagger;

/**
 * The model's factors for one word, independent of its context. Each array of floats is a read-only row of {@link
 * TaggerModel}.
 *
 * @param tags the tags that the word may take
 * @param own the factors for its own tag
 * @param asLeft the factors for the next word's tag
 * @param asRight the factors for the previous word's tag
 * @param rare whether its tag also depends on the {@code details} of the words around it
 */
@SuppressWarnings("ArrayRecordComponent")
record WordFactors(int[] tags, float[] own, float[] asLeft, float[] asRight, boolean rare, Details details) {

    /**
     * The features that apply only when this word or its neighbour is rare.
     *
     * @param asFirst the factors for its capitalization at the start of a sentence
     * @param asLater the same elsewhere in a sentence
     * @param cluster the number of its cluster of words that occur in similar contexts
     */
    record Details(
            float[] shapeAsLeft,
            float[] shapeAsRight,
            float[] clusterAsLeft,
            float[] clusterAsRight,
            float[] asFirst,
            float[] asLater,
            int cluster,
            boolean capitalized,
            boolean endsCompanyName) {}
}
