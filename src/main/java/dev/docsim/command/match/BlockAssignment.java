package dev.docsim.command.match;

import dev.docsim.join.PointBlock;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/**
 * Runs the greedy assignment among the queries of one block, and gives each query up to k pairs, from its match there
 * on. A candidate that a query loses within its block it also loses among all queries, so no pair of the final
 * assignment is skipped. Thus n equal queries get n different starts in their shared list. Not thread-safe.
 */
final class BlockAssignment {
    private final PointBlock queries;
    private final CandidateLists lists;
    private final int k;

    /** For each row, its first query that has no pairs yet, or -1. */
    private final int[] nextQueries;

    /** For each row, the index of the first entry of its list that this query has not lost. */
    private final int[] cursors;

    private final LongOpenHashSet assignedCandidates = new LongOpenHashSet();
    private final LongArrayList records = new LongArrayList();

    BlockAssignment(PointBlock queries, CandidateLists lists, int k) {
        this.queries = queries;
        this.lists = lists;
        this.k = k;
        nextQueries = queries.firstPoint().clone();
        cursors = new int[nextQueries.length];
    }

    /** Each query's pairs, followed by its status record; see {@link QueryLists}. */
    long[] computeRecords() {
        IntHeapPriorityQueue rows = new IntHeapPriorityQueue((left, right) -> {
            int byScore = Integer.compare(getScore(right), getScore(left));
            return byScore != 0 ? byScore : Integer.compare(nextQueries[left], nextQueries[right]);
        });
        for (int row = 0; row < cursors.length; row++) {
            rows.enqueue(row);
        }
        while (!rows.isEmpty()) {
            int row = rows.dequeueInt();
            advance(row);
            if (nextQueries[row] >= 0) {
                rows.enqueue(row);
            }
        }
        return records.toLongArray();
    }

    /** The score at the row's cursor; 0 at the end of its list. */
    private int getScore(int row) {
        return cursors[row] < lists.getLength(row)
                ? lists.get(row, cursors[row]).score()
                : 0;
    }

    /** Passes the entry at the row's cursor if it is lost, and otherwise gives the row's next query its pairs. */
    private void advance(int row) {
        int query = nextQueries[row];
        if (cursors[row] < lists.getLength(row)) {
            CandidateLists.Entry entry = lists.get(row, cursors[row]);
            if (queries.keys()[query] > entry.maxQueryKey() || assignedCandidates.contains(entry.key())) {
                cursors[row]++;
                return;
            }
            // A query cannot match its own group. It then assigns nothing here, and the entry stays for the next query.
            if (entry.group() != queries.groups()[query]) {
                assignedCandidates.add(entry.key());
            }
        }
        addRecords(row, query);
        nextQueries[row] = queries.nextCopy()[query];
    }

    private void addRecords(int row, int query) {
        long key = queries.keys()[query];
        int end = Math.min(cursors[row] + k, lists.getLength(row));
        for (int index = cursors[row]; index < end; index++) {
            CandidateLists.Entry entry = lists.get(row, index);
            if (key <= entry.maxQueryKey() && entry.group() != queries.groups()[query]) {
                Assignment.addPair(records, key, entry.key(), entry.score());
            }
        }
        if (end == lists.getLength(row) && !lists.isTruncated(row)) {
            Assignment.addPair(records, key, QueryLists.COMPLETE, 0);
        } else {
            long status = lists.maxLengths()[row] > 4L * k ? QueryLists.SHARED : QueryLists.TRUNCATED;
            Assignment.addPair(records, key, status, lists.get(row, end - 1).score());
        }
    }
}
