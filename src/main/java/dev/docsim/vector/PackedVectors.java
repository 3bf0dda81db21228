package dev.docsim.vector;

import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;

/**
 * The vectors of a partition's distinct contents, in a few arrays.
 *
 * @param values empty for sets, whose values are all 1
 * @param undefined the rows that have no score under the first measure
 */
@SuppressWarnings("ArrayRecordComponent")
record PackedVectors(int[] termStarts, int[] terms, int[] valueStarts, float[] values, BitSet undefined)
        implements Serializable {
    /** Packs {@code rows} vectors, which have at most {@code entries} values together. */
    static PackedVectors of(int rows, int entries, IntFunction<WeightVector> vectors, VectorSpace space) {
        int[] termStarts = new int[rows + 1];
        int[] valueStarts = new int[rows + 1];
        int[] terms = new int[entries];
        float[] values = new float[entries];
        BitSet undefined = new BitSet();
        for (int row = 0; row < rows; row++) {
            WeightVector vector = vectors.apply(row);
            termStarts[row + 1] = termStarts[row] + vector.terms().length;
            valueStarts[row + 1] = valueStarts[row] + vector.values().length;
            System.arraycopy(vector.terms(), 0, terms, termStarts[row], vector.terms().length);
            System.arraycopy(vector.values(), 0, values, valueStarts[row], vector.values().length);
            undefined.set(row, !space.ranking().defines(vector.values(), space.dimensions()));
        }
        return new PackedVectors(termStarts, terms, valueStarts, values, undefined);
    }

    /** Packs sets, each given by its ascending shared terms and the number of its other terms. */
    static PackedVectors ofSets(int[][] shared, int[] unshared) {
        int[] termStarts = new int[shared.length + 1];
        int[] valueStarts = new int[shared.length + 1];
        int[] terms = new int[Arrays.stream(shared).mapToInt(own -> own.length).sum()];
        BitSet undefined = new BitSet();
        for (int row = 0; row < shared.length; row++) {
            termStarts[row + 1] = termStarts[row] + shared[row].length;
            valueStarts[row + 1] = valueStarts[row] + shared[row].length + unshared[row];
            System.arraycopy(shared[row], 0, terms, termStarts[row], shared[row].length);
            undefined.set(row, valueStarts[row + 1] == valueStarts[row]);
        }
        return new PackedVectors(termStarts, terms, valueStarts, new float[0], undefined);
    }

    int rows() {
        return termStarts.length - 1;
    }

    WeightVector get(int row) {
        int[] own = Arrays.copyOfRange(terms, termStarts[row], termStarts[row + 1]);
        return values.length == 0
                ? WeightVector.ofSet(own, valueStarts[row + 1] - valueStarts[row])
                : new WeightVector(own, Arrays.copyOfRange(values, valueStarts[row], valueStarts[row + 1]));
    }
}
