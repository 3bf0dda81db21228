package dev.docsim.incremental;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The ordinals of the points that are joined against all tonight.
 *
 * @param queries those that are new, or whose list could not be proven
 * @param candidates those that are new, or have drifted further than the {@link DriftBound} covers
 */
record Fresh(BitSet queries, BitSet candidates) implements Serializable {
    /** Where the queries are also the candidates, one pass scores both directions, so both sets may as well be one. */
    static Fresh of(List<int[]> queries, List<int[]> candidates, boolean symmetric) {
        BitSet first = new BitSet();
        BitSet second = symmetric ? first : new BitSet();
        queries.stream().flatMapToInt(Arrays::stream).forEach(first::set);
        candidates.stream().flatMapToInt(Arrays::stream).forEach(second::set);
        return new Fresh(first, second);
    }
}
