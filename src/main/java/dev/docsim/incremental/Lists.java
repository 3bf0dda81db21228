package dev.docsim.incremental;

import dev.docsim.engine.ArrayWriter;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ExactScorer;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Scores;
import dev.docsim.state.StateFiles.Kind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some points' lists of partners, all by {@link Ordinals}.
 *
 * @param owners ascending
 * @param ceilings for each owner, a published score that no partner outside its list had; see {@link DriftBound}
 */
@SuppressWarnings("ArrayRecordComponent")
record Lists(int[] owners, int[] ceilings, ScoredPairs pairs) implements Serializable {
    /** The ceiling of a list of which nothing is known. */
    static final int UNKNOWN = Scores.ONE;

    /** The lists that a full join has found for a {@link ListRule#widen widened} request. */
    static Lists of(Strip strip, ListRule rule, Ordinals ordinals) {
        ScoredPairs pairs = strip.pairs();
        int[] partners = ordinals.ordinals(strip.partners());
        int[] others = new int[pairs.size()];
        Arrays.setAll(others, at -> partners[pairs.others()[at]]);
        int[] ceilings = new int[pairs.rows()];
        Arrays.setAll(ceilings, row -> rule.ceiling(pairs, row, rule.floor() - 1));
        return new Lists(
                ordinals.ordinals(strip.owners()), ceilings, new ScoredPairs(pairs.starts(), others, pairs.scores()));
    }

    /** Scores are not stored, since the next run has to compute them anyway. */
    void write(ArrayWriter out) throws IOException {
        for (int[] values : List.of(owners, ceilings, pairs.starts(), pairs.others())) {
            out.write(values);
        }
    }

    /** The last run's lists of these points, without the partners that have changed. All scores are undefined. */
    static Lists stored(int[] owners, int measures, Changes changes) {
        int[] ceilings = new int[owners.length];
        Arrays.fill(ceilings, UNKNOWN);
        int[] starts = new int[owners.length + 1];
        IntArrayList partners = new IntArrayList();
        changes.stored(Kind.LISTS, owners).forEach(in -> {
            while (in.hasMore()) {
                int[] points = Ranges.positions(owners, changes.renumbering().now(in.ints()));
                int[] storedCeilings = in.ints();
                int[] storedStarts = in.ints();
                int[] others = changes.renumbering().now(in.ints());
                partners.ensureCapacity(partners.size() + others.length);
                for (int row = 0; row < points.length; row++) {
                    if (points[row] >= 0) {
                        ceilings[points[row]] = storedCeilings[row];
                        starts[points[row] + 1] =
                                addUnchanged(others, storedStarts[row], storedStarts[row + 1], partners);
                    }
                }
            }
        });
        Arrays.setAll(starts, point -> point == 0 ? 0 : starts[point - 1] + starts[point]);
        int[][] scores = new int[measures][partners.size()];
        Arrays.fill(scores[0], Scores.UNDEFINED);
        return new Lists(owners, ceilings, new ScoredPairs(starts, partners.toIntArray(), scores));
    }

    /** Returns how many it has added. */
    private static int addUnchanged(int[] others, int from, int to, IntArrayList partners) {
        int before = partners.size();
        for (int at = from; at < to; at++) {
            if (others[at] != Renumbering.NONE) {
                partners.add(others[at]);
            }
        }
        return partners.size() - before;
    }

    /** Fills in the scores with those partners that are in this block, and still count as unchanged. */
    void score(TrackedBlock own, TrackedBlock candidates) {
        if (candidates.size() == 0) {
            return;
        }
        int first = candidates.ordinals()[0];
        int[] rows = new int[candidates.ordinals()[candidates.size() - 1] - first + 1];
        Arrays.fill(rows, -1);
        for (int point = 0; point < candidates.size(); point++) {
            if (Double.isFinite(candidates.growth(point))) {
                rows[candidates.ordinals()[point] - first] = candidates.block().rowOf()[point];
            }
        }
        ExactScorer scorer =
                new ExactScorer(own.block().vectors(), candidates.block().vectors());
        for (int point = 0; point < owners.length; point++) {
            score(point, own.block().rowOf()[point], scorer, first, rows);
        }
    }

    private void score(int point, int row, ExactScorer scorer, int firstOrdinal, int[] rowsByOrdinal) {
        for (int at = pairs.from(point); at < pairs.to(point); at++) {
            int index = pairs.others()[at] - firstOrdinal;
            if (index >= 0 && index < rowsByOrdinal.length && rowsByOrdinal[index] >= 0) {
                for (int measure = 0; measure < pairs.scores().length; measure++) {
                    pairs.scores()[measure][at] = scorer.score(row, rowsByOrdinal[index], measure);
                }
            }
        }
    }

    /** The part of each list that the rule publishes. The lists must be in its order. */
    Stream<Strip> publish(ListRule rule, Ordinals ordinals, Set<String> kernel) {
        return IntStream.iterate(0, from -> from < owners.length, from -> from + Strip.POINTS)
                .mapToObj(from -> {
                    int to = Math.min(owners.length, from + Strip.POINTS);
                    ScoredPairs.Builder published = new ScoredPairs.Builder(pairs.scores().length);
                    IntArrayList partners = new IntArrayList();
                    for (int row = from; row < to; row++) {
                        publish(row, rule, published, partners);
                    }
                    long[] keys = ordinals.keys(Arrays.copyOfRange(owners, from, to));
                    return new Strip(keys, published.build(), ordinals.keys(partners.toIntArray()), kernel);
                });
    }

    private void publish(int row, ListRule rule, ScoredPairs.Builder published, IntArrayList partners) {
        for (int at = pairs.from(row); at < pairs.to(row) && at - pairs.from(row) < rule.k(); at++) {
            if (pairs.scores()[0][at] >= rule.minScore()) {
                published.copy(partners.size(), pairs, at);
                partners.add(pairs.others()[at]);
            }
        }
        published.endRow();
    }
}
