package dev.docsim.command.match;

import static dev.docsim.command.match.Assignment.WIDTH;
import static dev.docsim.command.match.Assignment.select;

import dev.docsim.join.Point;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.Serializable;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * One partition's queries after a round of {@link DeferredAcceptance}.
 *
 * @param records their listed pairs, and a status record for each truncated list. That is laid out as a pair, with the
 *     status in place of the candidate's key, and an upper bound on the scores of the unlisted pairs
 * @param matches their assigned pairs
 */
@SuppressWarnings("ArrayRecordComponent")
record QueryLists(long[] records, long[] matches) implements Serializable {
    /** The status of a list that has all available candidates. */
    static final long COMPLETE = -1;

    static final long TRUNCATED = -2;

    /** The status of a truncated list that is a window of one that many equal queries share. */
    static final long SHARED = -3;

    /**
     * The totals of the exhausted queries.
     *
     * @param maxScore an upper bound on the scores of their unlisted pairs
     */
    record Exhausted(long count, int maxScore, boolean anyShared) implements Serializable {
        static final Exhausted NONE = new Exhausted(0, 0, false);

        Exhausted merge(Exhausted other) {
            return new Exhausted(count + other.count, Math.max(maxScore, other.maxScore), anyShared || other.anyShared);
        }
    }

    /** The records of a top-{@code k} join's lists. */
    static long[] toRecords(Strip strip, int k) {
        ScoredPairs pairs = strip.pairs();
        LongArrayList records = new LongArrayList(Assignment.pairs(strip));
        for (int row = 0; row < pairs.rows(); row++) {
            if (pairs.to(row) - pairs.from(row) == k) {
                Assignment.addPair(records, strip.owners()[row], TRUNCATED, pairs.scores()[0][pairs.to(row) - 1]);
            }
        }
        return records.toLongArray();
    }

    static long[] selectPairs(long[] records) {
        return select(records, offset -> records[offset + 1] >= 0);
    }

    long[] selectStatuses() {
        return select(records, offset -> records[offset + 1] < 0);
    }

    /** The status records of the exhausted queries, and {@code withShared} of all queries that share a list. */
    private long[] selectExhausted(boolean withShared) {
        LongOpenHashSet matched = getQueryKeys(matches);
        return select(
                records,
                offset -> records[offset + 1] < 0
                        && (!matched.contains(records[offset]) || (withShared && records[offset + 1] == SHARED)));
    }

    Exhausted countExhausted() {
        long[] statuses = selectExhausted(false);
        Exhausted totals = Exhausted.NONE;
        for (int offset = 0; offset < statuses.length; offset += WIDTH) {
            totals = totals.merge(new Exhausted(1, (int) statuses[offset + 2], statuses[offset + 1] == SHARED));
        }
        return totals;
    }

    /** The points of the queries that are to be joined again. */
    List<Point> selectForJoin(List<Point> queries, boolean withShared) {
        LongOpenHashSet keys = getQueryKeys(selectExhausted(withShared));
        return queries.stream().filter(point -> keys.contains(point.key())).toList();
    }

    /** A match above {@code maxScore} is final, so its query keeps no other record. */
    QueryLists pruneAbove(int maxScore) {
        long[] finalMatches = select(matches, offset -> matches[offset + 2] > maxScore);
        LongOpenHashSet finalQueries = getQueryKeys(finalMatches);
        return new QueryLists(
                ArrayUtils.addAll(finalMatches, select(records, offset -> !finalQueries.contains(records[offset]))),
                matches);
    }

    /** A query that was joined again and has no new pairs keeps its old ones, which may include its match. */
    static long[] replaceLists(long[] oldRecords, long[] newRecords) {
        LongOpenHashSet joinedQueries = getQueryKeys(newRecords);
        LongOpenHashSet queriesWithNewPairs = getQueryKeys(selectPairs(newRecords));
        return ArrayUtils.addAll(
                select(
                        oldRecords,
                        offset -> !(oldRecords[offset + 1] < 0 ? joinedQueries : queriesWithNewPairs)
                                .contains(oldRecords[offset])),
                select(newRecords, offset -> newRecords[offset + 1] != COMPLETE));
    }

    private static LongOpenHashSet getQueryKeys(long[] records) {
        LongOpenHashSet keys = new LongOpenHashSet();
        for (int offset = 0; offset < records.length; offset += WIDTH) {
            keys.add(records[offset]);
        }
        return keys;
    }
}
