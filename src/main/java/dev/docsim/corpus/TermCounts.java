package dev.docsim.corpus;

/**
 * A document's distinct terms, in order of first occurrence.
 *
 * @param terms numbers in its partition's dictionary
 * @param degrees for each, how many distinct other terms closely precede it; empty unless the weighting needs them
 * @param hashes every occurrence of a {@linkplain TermKind#SHINGLE_HASHES hashed} term; the other arrays lack these
 */
@SuppressWarnings("ArrayRecordComponent")
public record TermCounts(int[] terms, int[] counts, int[] degrees, long[] hashes, ColumnCounts byColumn) {
    static final TermCounts EMPTY = new TermCounts(new int[0], new int[0], new int[0], new long[0], ColumnCounts.NONE);

    boolean isEmpty() {
        return terms.length == 0 && hashes.length == 0;
    }

    public int size() {
        return terms.length;
    }

    /** The count of all occurrences: n. */
    public long length() {
        long length = hashes.length;
        for (int count : counts) {
            length += count;
        }
        return length;
    }

    public int degree(int index) {
        return degrees.length == 0 ? 0 : degrees[index];
    }
}
