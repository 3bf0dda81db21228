package dev.docsim.incremental;

import dev.docsim.join.JoinRequest;
import dev.docsim.join.PointSample;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Threshold;
import java.io.Serializable;
import java.util.Optional;

/**
 * What a point's published list has, and how much more is stored, so that the list can be proven later.
 *
 * @param k how many partners are published, best first; {@link #ALL} for all later points, in their order
 * @param minScore the lowest published score that counts
 */
record ListRule(int k, int minScore) implements Serializable {
    static final int ALL = Integer.MAX_VALUE;

    /** With longer lists, scoring them again takes about as long as a join. */
    private static final int MAX_PUBLISHED = 100;

    /** So many pairs are cheap, however few the points are. */
    private static final double FEW_PAIRS = 2e6;

    /** Empty if the request's lists are too long to be worth storing. */
    static Optional<ListRule> of(JoinRequest request) {
        if (request instanceof JoinRequest.TopK topK && topK.k() <= MAX_PUBLISHED) {
            return Optional.of(new ListRule(topK.k(), topK.threshold().minScore()));
        }
        if (request instanceof JoinRequest.Pairs pairs && pairs.threshold().isPositive()) {
            ListRule rule = new ListRule(ALL, pairs.threshold().minScore());
            double count = (double) pairs.count();
            double stored =
                    PointSample.density(pairs.points(), pairs.count(), pairs.space(), rule.floor()) * count * count / 2;
            return stored <= Math.max(FEW_PAIRS, MAX_PUBLISHED * count) ? Optional.of(rule) : Optional.empty();
        }
        return Optional.empty();
    }

    boolean isTopK() {
        return k != ALL;
    }

    /** How many partners are stored. */
    int length() {
        return isTopK() ? 2 * k + 10 : ALL;
    }

    /** The lowest score that is stored. */
    int floor() {
        return Math.max(1, minScore / 10 * 9);
    }

    /** The request for the lists that are stored. */
    JoinRequest widen(JoinRequest request) {
        Threshold threshold = new Threshold(floor());
        if (request instanceof JoinRequest.TopK topK) {
            return new JoinRequest.TopK(topK.space(), topK.queries(), topK.candidates(), length(), threshold);
        }
        JoinRequest.Pairs pairs = (JoinRequest.Pairs) request;
        return new JoinRequest.Pairs(pairs.space(), pairs.points(), pairs.count(), threshold);
    }

    /** Whether a row has all that is published, if no other partner scores above {@code maxUnlisted}. */
    boolean isProven(ScoredPairs pairs, int row, int maxUnlisted) {
        int above = 0;
        for (int at = pairs.from(row); at < pairs.to(row); at++) {
            above += pairs.scores()[0][at] > maxUnlisted ? 1 : 0;
        }
        return maxUnlisted < minScore || above >= k;
    }

    /** A list's ceiling once it has been cut to its {@link #length}, given the ceiling before that. */
    int ceiling(ScoredPairs sorted, int row, int before) {
        return sorted.to(row) - sorted.from(row) < length()
                ? before
                : sorted.scores()[0][sorted.from(row) + length() - 1];
    }
}
