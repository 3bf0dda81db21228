package dev.docsim.join;

import dev.docsim.kernel.Block;
import dev.docsim.kernel.WeightVector;
import dev.docsim.measure.Moments;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A block's rarest terms, which are all that a high threshold needs to find its candidates.
 *
 * <p>A posting has the <i>rest</i> of its unit vector: the norm of that term and all commoner ones. From any shared
 * term on, two vectors' products add up to at most the product of their rests there (Cauchy–Schwarz). So only the terms
 * at which that product reaches {@link #reach} need to be visited, and they must supply what the cosine has above it.
 */
final class PrefixIndex implements Serializable {
    /** How much of the cosine the visited terms must supply. Less would visit fewer, but score more pairs exactly. */
    private static final double VISITED_SHARE = 0.05;

    /** Below this, the index would have most of the terms, and the kernel's screen is faster. */
    private static final double MIN_REACH = 0.6;

    final double reach;

    /** The postings by term, and then by falling rest. */
    final int[] terms;

    final float[] rests;
    final float[] values;
    final int[] rows;

    /** Row r's postings are {@code postings[rowStarts[r]]} up to {@code postings[rowStarts[r + 1]]}. */
    final int[] rowStarts;

    final int[] postings;

    /** Null if the score is too low for an index to help. */
    static @Nullable PrefixIndex of(Block block, int minScore) {
        double reach = minScore > 0 ? block.minCosine(minScore, block) - VISITED_SHARE : 0;
        return reach < MIN_REACH ? null : new PrefixIndex(block, reach);
    }

    private PrefixIndex(Block block, double reach) {
        this.reach = reach;
        rowStarts = new int[block.rows() + 1];
        LongArrayList sortKeys = new LongArrayList();
        LongArrayList rowsAndValues = new LongArrayList();
        for (int row = 0; row < block.rows(); row++) {
            addPostings(block, row, sortKeys, rowsAndValues);
            rowStarts[row + 1] = sortKeys.size();
        }
        int size = sortKeys.size();
        LongArrays.radixSort(sortKeys.elements(), rowsAndValues.elements(), 0, size);
        terms = new int[size];
        rests = new float[size];
        values = new float[size];
        rows = new int[size];
        postings = new int[size];
        int[] next = rowStarts.clone();
        for (int at = 0; at < size; at++) {
            terms[at] = (int) (sortKeys.getLong(at) >> 32);
            rests[at] = Float.intBitsToFloat(Integer.MAX_VALUE - (int) sortKeys.getLong(at));
            rows[at] = (int) (rowsAndValues.getLong(at) >> 32);
            values[at] = Float.intBitsToFloat((int) rowsAndValues.getLong(at));
            postings[next[rows[at]]++] = at;
        }
    }

    private void addPostings(Block block, int row, LongArrayList sortKeys, LongArrayList rowsAndValues) {
        Moments moments = block.moments(row);
        double needed = reach * reach * moments.squares();
        double squares = 0;
        for (int at = block.from(row); moments.defined() && at < block.to(row); at++) {
            squares += block.value(at) * block.value(at);
            if (squares >= needed) {
                float rest = Math.nextUp((float) Math.sqrt(squares / moments.squares()));
                sortKeys.add((long) block.term(at) << 32 | (Integer.MAX_VALUE - Float.floatToRawIntBits(rest)));
                rowsAndValues.add(WeightVector.entry(row, (float) (block.value(at) / moments.norm())));
            }
        }
    }
}
