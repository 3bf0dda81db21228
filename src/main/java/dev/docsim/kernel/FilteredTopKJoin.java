package dev.docsim.kernel;

import dev.docsim.measure.Scores;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * Each query's k best candidates among those that accept it, best first, ties by row. Only the ranking measure is
 * scored.
 *
 * @param minScore the lowest published score that counts; positive
 */
public record FilteredTopKJoin(int k, int minScore, Floors floors, InnerLoops loops) {
    /** Which side's floors the screen's vectorized pass compares with. The result does not depend on it. */
    public enum Floors {
        OF_QUERIES,
        OF_CANDIDATES
    }

    /** Decides which queries a candidate accepts. Arguments are rows of the two blocks. */
    public interface CandidateFilter {
        /** A published score below which the candidate accepts no query. With 0, it accepts every query. */
        int getMinScore(int candidate);

        boolean accepts(int query, int candidate, int score);
    }

    /** Scores every pair exactly. It has no setup cost, and so suits small blocks. */
    public ScoredPairs scoreAllPairs(Block queries, Block candidates, CandidateFilter filter) {
        ExactScorer scorer = new ExactScorer(queries, candidates);
        ScoredPairs.Builder pairs = new ScoredPairs.Builder(1);
        // Each entry is the negated score above the candidate's row, so that entries sort best first.
        LongArrayList entries = new LongArrayList();
        for (int query = 0; query < queries.rows(); query++) {
            entries.clear();
            for (int candidate = 0; candidate < candidates.rows(); candidate++) {
                int score = scorer.score(query, candidate, 0);
                if (score >= minScore && filter.accepts(query, candidate, score)) {
                    entries.add((long) -score << 32 | candidate);
                }
            }
            Arrays.sort(entries.elements(), 0, entries.size());
            for (int i = 0; i < Math.min(k, entries.size()); i++) {
                scorer.addTo(pairs, query, (int) entries.getLong(i), -(int) (entries.getLong(i) >> 32));
            }
            pairs.endRow();
        }
        return pairs.build();
    }

    /** Screens every pair in float32, and applies the filter to those that reach the floors of both sides. */
    public ScoredPairs screen(Block queries, Block candidates, CandidateFilter filter) {
        TermLayout layout = new TopKJoin(k, minScore, loops).layout(queries, candidates);
        TopKCandidates lists = new TopKCandidates(queries, candidates, layout, k, minScore);
        ErrorBounds errorBounds = new ErrorBounds(candidates, queries, layout);
        float[] candidateFloors = new float[candidates.rows()];
        for (int candidate = 0; candidate < candidateFloors.length; candidate++) {
            double score = Scores.leastRoundingTo(Math.max(minScore, filter.getMinScore(candidate)));
            candidateFloors[candidate] = errorBounds.floor(candidate, candidates.minCosine(candidate, score, queries));
        }
        ExactScorer scorer = new ExactScorer(queries, candidates);
        Screen.Survivors survivors = (query, candidate, cosine) -> {
            if (cosine >= candidateFloors[candidate]
                    && cosine >= lists.floors[query]
                    && (filter.getMinScore(candidate) == 0
                            || filter.accepts(query, candidate, scorer.score(query, candidate, 0)))) {
                lists.offer(query, candidate, cosine);
            }
        };
        Screen screen = floors == Floors.OF_QUERIES
                ? new Screen(layout, lists.floors, TopKJoin.unreachableFloors(candidates.rows()), loops, survivors)
                : new Screen(layout, TopKJoin.unreachableFloors(queries.rows()), candidateFloors, loops, survivors);
        for (int from = 0; from < candidates.rows(); from += layout.tileSize()) {
            screen.sweep(from);
        }
        return lists.finish();
    }
}
