package dev.docsim.command.match;

import dev.docsim.join.PointBlock;
import dev.docsim.kernel.Block;
import dev.docsim.kernel.FilteredTopKJoin;
import dev.docsim.kernel.FilteredTopKJoin.Floors;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Scores;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * A block of candidates, each with the query that it is assigned to so far. A candidate is available to a query if it
 * is unassigned, or if their pair precedes its assigned pair.
 *
 * @param points has one row for each point
 * @param assignedScores for each candidate, the score of its assigned pair, or 0
 * @param assignedQueries for each candidate, the query's key in that pair
 */
@SuppressWarnings("ArrayRecordComponent")
record CandidateBlock(PointBlock points, int[] assignedScores, long[] assignedQueries) implements Serializable {
    /** Setting up the screen costs about as much as scoring so many pairs exactly. */
    private static final int SCREEN_SETUP_PAIRS = 20_000;

    /** It also costs about as much as scoring so many queries against every candidate. */
    private static final int SCREEN_SETUP_QUERIES = 4;

    /** Few queries reach an assigned score of at least this, so such candidates are screened by that score. */
    private static final int HIGH_SCORE = Scores.ONE * 3 / 10;

    /** The rows of a query block that one call of the kernel serves. */
    private record QueryGroup(long stratum, int listLength) {}

    /** The {@code assignedPairs} are this block's, with the candidates' keys first. */
    static CandidateBlock of(PointBlock points, long[] assignedPairs) {
        CandidateBlock block = new CandidateBlock(points, new int[points.size()], new long[points.size()]);
        for (int offset = 0; offset < assignedPairs.length; offset += Assignment.WIDTH) {
            int candidate = Arrays.binarySearch(points.keys(), assignedPairs[offset]);
            block.assignedQueries[candidate] = assignedPairs[offset + 1];
            block.assignedScores[candidate] = (int) assignedPairs[offset + 2];
        }
        return block;
    }

    /** Keeps the pairs whose candidate is available to their query. The candidates' keys come first. */
    long[] selectAvailable(long[] pairs) {
        return Assignment.select(pairs, offset -> {
            int candidate = Arrays.binarySearch(points.keys(), pairs[offset]);
            return pairs[offset + 1] <= getMaxQueryKey(candidate, (int) pairs[offset + 2]);
        });
    }

    /** The highest key of a query to which the candidate is available at this score; -1 if there is none. */
    private long getMaxQueryKey(int candidate, int score) {
        if (score == assignedScores[candidate]) {
            return assignedQueries[candidate];
        }
        return score > assignedScores[candidate] ? Long.MAX_VALUE : -1;
    }

    /**
     * Lists, for each row of {@code queries}, the best candidates that are available to the row's first point.
     *
     * @param maxScore candidates that are assigned with a higher score are available to no query
     */
    CandidateLists findAvailable(PointBlock queries, int k, int minScore, int maxScore) {
        IntPredicate low = row -> assignedScores[row] < HIGH_SCORE;
        IntPredicate open = row -> assignedScores[row] <= maxScore;
        return findAvailable(queries, k, minScore, Floors.OF_QUERIES, open.and(low))
                .merge(findAvailable(queries, k, minScore, Floors.OF_CANDIDATES, open.and(low.negate())));
    }

    private CandidateLists findAvailable(
            PointBlock queries, int k, int minScore, Floors floors, IntPredicate isSearched) {
        CandidateLists lists = CandidateLists.createEmpty(queries, k);
        Map<QueryGroup, IntArrayList> queryGroups = new HashMap<>();
        for (int row = 0; row < queries.strata().length; row++) {
            queryGroups
                    .computeIfAbsent(
                            new QueryGroup(queries.strata()[row], lists.maxLengths()[row]), key -> new IntArrayList())
                    .add(row);
        }
        Long2ObjectOpenHashMap<IntArrayList> candidatesByStratum = new Long2ObjectOpenHashMap<>();
        for (int row = 0; row < points.size(); row++) {
            if (isSearched.test(row)) {
                candidatesByStratum
                        .computeIfAbsent(points.strata()[row], key -> new IntArrayList())
                        .add(row);
            }
        }
        queryGroups.forEach((group, queryRows) -> {
            IntArrayList candidateRows = candidatesByStratum.get(group.stratum());
            if (candidateRows != null) {
                FilteredTopKJoin kernel = new FilteredTopKJoin(
                        Math.min(group.listLength(), candidateRows.size()), minScore, floors, InnerLoops.fastest());
                fillLists(kernel, queries, queryRows.toIntArray(), candidateRows.toIntArray(), lists);
            }
        });
        return lists;
    }

    private void fillLists(
            FilteredTopKJoin kernel, PointBlock queries, int[] queryRows, int[] candidateRows, CandidateLists lists) {
        FilteredTopKJoin.CandidateFilter filter = new FilteredTopKJoin.CandidateFilter() {
            @Override
            public int getMinScore(int candidate) {
                return assignedScores[candidateRows[candidate]];
            }

            @Override
            public boolean accepts(int query, int candidate, int score) {
                return queries.keys()[queries.firstPoint()[queryRows[query]]]
                        <= getMaxQueryKey(candidateRows[candidate], score);
            }
        };
        Block queryVectors = queries.vectors().select(queryRows);
        Block candidateVectors = points.vectors().select(candidateRows);
        ScoredPairs pairs = (long) (queryRows.length - SCREEN_SETUP_QUERIES) * candidateRows.length < SCREEN_SETUP_PAIRS
                ? kernel.scoreAllPairs(queryVectors, candidateVectors, filter)
                : kernel.screen(queryVectors, candidateVectors, filter);
        for (int query = 0; query < queryRows.length; query++) {
            int from = pairs.from(query);
            lists.set(queryRows[query], pairs.to(query) - from, index -> {
                int candidate = candidateRows[pairs.others()[from + index]];
                int score = pairs.scores()[0][from + index];
                return new CandidateLists.Entry(
                        score, points.keys()[candidate], points.groups()[candidate], getMaxQueryKey(candidate, score));
            });
        }
    }
}
