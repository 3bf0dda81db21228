package dev.docsim.incremental;

import dev.docsim.kernel.ScoredPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Partners to add to some lists, all by {@link Ordinals}.
 *
 * @param owners ascending
 */
@SuppressWarnings("ArrayRecordComponent")
record Additions(int[] owners, ScoredPairs pairs) implements Serializable {
    /** Chooses pairs by the ordinals of their owner and their partner. */
    interface PairFilter {
        boolean accepts(int owner, int partner);
    }

    /** Takes pairs with a row for each of the {@code owners}, whose partners are indices into {@code partners}. */
    static Additions of(int[] owners, ScoredPairs pairs, int[] partners, PairFilter filter) {
        IntArrayList kept = new IntArrayList();
        ScoredPairs.Builder chosen = new ScoredPairs.Builder(pairs.scores().length);
        for (int row = 0; row < pairs.rows(); row++) {
            boolean any = false;
            for (int at = pairs.from(row); at < pairs.to(row); at++) {
                if (filter.accepts(owners[row], partners[pairs.others()[at]])) {
                    chosen.copy(partners[pairs.others()[at]], pairs, at);
                    any = true;
                }
            }
            if (any) {
                kept.add(owners[row]);
                chosen.endRow();
            }
        }
        return new Additions(kept.toIntArray(), chosen.build());
    }

    /** The share of each range of owners; null for a range that has none. */
    List<@Nullable Additions> split(int[] rangeStarts) {
        List<@Nullable Additions> shares = Arrays.asList(new Additions[rangeStarts.length]);
        int from = 0;
        for (int to = 1; to <= owners.length; to++) {
            int range = Ranges.indexOf(rangeStarts, owners[from]);
            if (to == owners.length || (range + 1 < rangeStarts.length && owners[to] >= rangeStarts[range + 1])) {
                shares.set(range, new Additions(Arrays.copyOfRange(owners, from, to), pairs.rows(from, to)));
                from = to;
            }
        }
        return shares;
    }
}
