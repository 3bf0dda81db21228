package dev.docsim.kernel;

import dev.docsim.measure.Scores;
import java.util.Arrays;

/**
 * Finds each query's best k by scoring every pair exactly. That beats screening where much would be scored again: when
 * k is a large share of the candidates, or when they are far longer than the queries.
 */
final class TopKScan {
    /** Costs are counted in products. Publishing and ranking a pair's score costs so many. */
    private static final double COST_PER_PAIR = 2.5;

    /** After screening, a partner costs so much in the lists, and so much more for each of its terms. */
    private static final double COST_PER_PARTNER = 300;

    private static final double COST_PER_PARTNER_TERM = 2;

    /** Scores are first sorted into buckets by all but so many low bits. */
    private static final int BUCKET_SHIFT = 10;

    private final int k;
    private final int minScore;

    /** For each bucket, how many scores it has, and then where its next entry goes. */
    private final int[] buckets = new int[(Scores.ONE >> BUCKET_SHIFT) + 1];

    /** Each is the negated score above the partner's row, so that they sort best first. */
    private final long[] entries;

    private TopKScan(int k, int minScore, int candidates) {
        this.k = k;
        this.minScore = minScore;
        entries = new long[candidates];
    }

    static boolean beatsScreening(TermLayout layout, int k) {
        Block candidates = layout.targets().block();
        double length = (double) candidates.terms.length / candidates.rows();
        return candidates.rows() * (COST_PER_PAIR + layout.productsPerPair())
                < Math.min(k, candidates.rows()) * (COST_PER_PARTNER + COST_PER_PARTNER_TERM * length);
    }

    /** Each query's k best candidates that reach a positive score, best first, ties by row. */
    static ScoredPairs best(Block queries, Block candidates, int k, int minScore) {
        InvertedBlock.Scorer scorer = new InvertedBlock(candidates).new Scorer(queries, 0);
        ExactScorer furtherMeasures = new ExactScorer(queries, candidates);
        TopKScan ranking = new TopKScan(k, minScore, candidates.rows());
        ScoredPairs.Builder pairs = new ScoredPairs.Builder(queries.values.length);
        for (int query = 0; query < queries.rows(); query++) {
            ranking.addBest(query, ranking.sort(scorer.scores(query, 0)), furtherMeasures, pairs);
        }
        return pairs.build();
    }

    private void addBest(int query, int sorted, ExactScorer furtherMeasures, ScoredPairs.Builder pairs) {
        for (int at = 0; at < Math.min(k, sorted); at++) {
            furtherMeasures.addTo(pairs, query, (int) entries[at], -(int) (entries[at] >> 32));
        }
        pairs.endRow();
    }

    /** Sorts the fewest buckets that hold the best k into the entries, and returns how many entries that makes. */
    private int sort(int[] scores) {
        count(scores);
        int lowest = buckets.length;
        int size = 0;
        while (lowest > 0 && size < k) {
            int count = buckets[--lowest];
            buckets[lowest] = size;
            size += count;
        }
        distribute(scores, Math.max(minScore, lowest << BUCKET_SHIFT));
        int from = 0;
        for (int bucket = buckets.length - 1; bucket >= lowest; from = buckets[bucket--]) {
            if (buckets[bucket] - from > 1) {
                Arrays.sort(entries, from, buckets[bucket]);
            }
        }
        return size;
    }

    private void count(int[] scores) {
        Arrays.fill(buckets, 0);
        for (int score : scores) {
            if (score >= minScore) {
                buckets[score >> BUCKET_SHIFT]++;
            }
        }
    }

    private void distribute(int[] scores, int floor) {
        for (int row = 0; row < scores.length; row++) {
            if (scores[row] >= floor) {
                entries[buckets[scores[row] >> BUCKET_SHIFT]++] = (long) -scores[row] << 32 | row;
            }
        }
    }
}
