package dev.docsim.join;

import dev.docsim.kernel.ScoredPairs;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The results for a run of points, the owners: their partners in one block, or after merging, in all blocks.
 *
 * @param owners the owners' keys
 * @param pairs a row for each owner, whose partners are indices into {@code partners}
 * @param partners the keys of the points that some owner is paired with
 * @param kernel the names of the inner loops that found the pairs
 */
@SuppressWarnings("ArrayRecordComponent")
public record Strip(long[] owners, ScoredPairs pairs, long[] partners, Set<String> kernel) implements Serializable {
    /** The most owners that a join puts in a strip. */
    public static final int POINTS = 256;

    /** The keys of the owners and the partners. */
    public long[] keys() {
        return ArrayUtils.addAll(owners, partners);
    }

    /** Keeps only the candidates that occur in a pair. */
    static Strip of(long[] owners, ScoredPairs pairs, long[] candidates, Set<String> kernel) {
        // Numbers count from 1, so that 0 marks a candidate that has not occurred yet.
        int[] numbers = new int[pairs.size() == 0 ? 0 : candidates.length];
        LongArrayList used = new LongArrayList();
        int[] others = new int[pairs.size()];
        for (int at = 0; at < others.length; at++) {
            int candidate = pairs.others()[at];
            if (numbers[candidate] == 0) {
                used.add(candidates[candidate]);
                numbers[candidate] = used.size();
            }
            others[at] = numbers[candidate] - 1;
        }
        return new Strip(owners, new ScoredPairs(pairs.starts(), others, pairs.scores()), used.toLongArray(), kernel);
    }

    /** Merges a strip's lists, which are in block order, by putting them end to end. */
    static Strip concatenate(List<Strip> lists) {
        return merge(lists, Integer.MAX_VALUE, false);
    }

    /** Merges a strip's lists, which are in block order, each best first and at most k long, into its best k. */
    static Strip best(List<Strip> lists, int k) {
        return lists.size() == 1 ? lists.get(0) : merge(lists, k, true);
    }

    private static Strip merge(List<Strip> lists, int limit, boolean byScore) {
        Strip first = lists.get(0);
        ScoredPairs[] sources = lists.stream().map(Strip::pairs).toArray(ScoredPairs[]::new);
        ScoredPairs.Builder pairs = new ScoredPairs.Builder(first.pairs.scores().length);
        LongArrayList partners = new LongArrayList();
        int[][] numbers =
                lists.stream().map(list -> new int[list.partners.length]).toArray(int[][]::new);
        int[] next = new int[sources.length];
        for (int row = 0; row < first.pairs.rows(); row++) {
            int source = 0;
            for (int taken = 0; taken < limit; taken++) {
                source = byScore ? highest(sources, next, row) : earliest(sources, next, row, source);
                if (source < 0) {
                    break;
                }
                int partner = sources[source].others()[next[source]];
                // Numbers count from 1, so that 0 marks a partner that has not been copied yet.
                if (numbers[source][partner] == 0) {
                    partners.add(lists.get(source).partners[partner]);
                    numbers[source][partner] = partners.size();
                }
                pairs.copy(numbers[source][partner] - 1, sources[source], next[source]++);
            }
            pairs.endRow();
            for (int i = 0; i < next.length; i++) {
                next[i] = sources[i].to(row);
            }
        }
        Set<String> kernel = new TreeSet<>();
        lists.forEach(list -> kernel.addAll(list.kernel));
        return new Strip(first.owners, pairs.build(), partners.toLongArray(), kernel);
    }

    /** The list whose next pair scores highest, the earliest among equals; -1 if the row is used up. */
    private static int highest(ScoredPairs[] sources, int[] next, int row) {
        int best = -1;
        int bestScore = Integer.MIN_VALUE;
        for (int i = 0; i < sources.length; i++) {
            if (next[i] < sources[i].to(row) && sources[i].scores()[0][next[i]] > bestScore) {
                best = i;
                bestScore = sources[i].scores()[0][next[i]];
            }
        }
        return best;
    }

    private static int earliest(ScoredPairs[] sources, int[] next, int row, int from) {
        for (int i = from; i < sources.length; i++) {
            if (next[i] < sources[i].to(row)) {
                return i;
            }
        }
        return -1;
    }
}
