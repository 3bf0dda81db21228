package dev.docsim.corpus;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How a document's terms are spread over text columns that have weights.
 *
 * @param counts for each of the document's terms, its count in each column
 */
@SuppressWarnings("ArrayRecordComponent")
public record ColumnCounts(float[] weights, int[] counts) {
    /** For a document that is one text. */
    static final ColumnCounts NONE = new ColumnCounts(new float[0], new int[0]);

    public int columns() {
        return weights.length;
    }

    /** The count of the document's term at this index. */
    public int count(int index, int column) {
        return counts[index * weights.length + column];
    }

    /** For fewer terms. Each old term's counts are added to those of its new index, unless that is -1. */
    ColumnCounts merge(int[] newIndices, int terms) {
        int[] merged = new int[terms * columns()];
        for (int at = 0; at < counts.length; at++) {
            if (newIndices[at / columns()] >= 0) {
                merged[newIndices[at / columns()] * columns() + at % columns()] += counts[at];
            }
        }
        return new ColumnCounts(weights, merged);
    }

    /** The weights' bits, and then the counts. */
    int[] pack() {
        IntStream bits = IntStream.range(0, columns()).map(column -> Float.floatToRawIntBits(weights[column]));
        return columns() == 0
                ? counts
                : IntStream.concat(bits, Arrays.stream(counts)).toArray();
    }

    /** Reads what {@link #pack} gave for so many terms, from a range of an array. */
    static ColumnCounts unpack(int[] packed, int from, int to, int terms) {
        if (from == to) {
            return NONE;
        }
        float[] weights = new float[(to - from) / (1 + terms)];
        for (int column = 0; column < weights.length; column++) {
            weights[column] = Float.intBitsToFloat(packed[from + column]);
        }
        return new ColumnCounts(weights, Arrays.copyOfRange(packed, from + weights.length, to));
    }
}
