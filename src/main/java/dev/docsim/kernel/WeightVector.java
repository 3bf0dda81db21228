package dev.docsim.kernel;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One document's vector.
 *
 * @param terms ascending numbers of the terms that another document may have, the commonest terms being the lowest
 * @param values those terms' weights, then, in a fixed order, the weights of the terms that no other document has
 */
@SuppressWarnings("ArrayRecordComponent")
public record WeightVector(int[] terms, float[] values) implements Serializable {
    /** In place of the number of a term that no other document has. */
    public static final int UNSHARED = Integer.MAX_VALUE;

    /** A term and its weight in one long, which sorts by term. */
    public static long entry(int term, float weight) {
        return (long) term << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits(weight));
    }

    /** The vector of the first {@code size} {@link #entry entries}, which are in any order and get sorted. */
    public static WeightVector of(long[] entries, int size) {
        Arrays.sort(entries, 0, size);
        float[] values = new float[size];
        int shared = 0;
        for (int i = 0; i < size; i++) {
            values[i] = Float.intBitsToFloat((int) entries[i]);
            shared += entries[i] >> 32 == UNSHARED ? 0 : 1;
        }
        int[] terms = new int[shared];
        Arrays.setAll(terms, i -> (int) (entries[i] >> 32));
        return new WeightVector(terms, values);
    }

    /** The vector of a set of this size, of which these ascending terms are shared. */
    public static WeightVector ofSet(int[] terms, int size) {
        float[] ones = new float[size];
        Arrays.fill(ones, 1);
        return new WeightVector(terms, ones);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WeightVector that
                && Arrays.equals(terms, that.terms)
                && Arrays.equals(values, that.values);
    }

    /** Samples the terms, since every vector of a block is hashed and few are equal. */
    @Override
    public int hashCode() {
        int hash = values.length;
        for (int i = terms.length - 1; i >= 0; i -= 1 + terms.length / 16) {
            hash = (hash * 1_000_003 + terms[i]) * 31 + Float.floatToRawIntBits(values[i]);
        }
        return hash;
    }
}
