package dev.docsim.command.match;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Corpus;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.engine.SparkOptions;
import dev.docsim.input.file.Side;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Scores;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.report.Entry;
import dev.docsim.report.Links;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * The matches of one partition's documents.
 *
 * @param strip has a row for each of the input's documents, with its match if it has one
 * @param runnersUp for each, the best score among its other candidates; undefined if it has none
 */
@SuppressWarnings("ArrayRecordComponent")
public record Matches(Strip strip, int[] runnersUp) implements Serializable {
    /**
     * One element for each of the corpus's partitions, cached. With {@code many}, each document takes its best
     * candidate. Otherwise the matches are the greedy assignment over all pairs, whatever the request's k.
     *
     * @param candidates the result of {@code request}
     */
    public static JavaRDD<Matches> compute(
            Pipeline pipeline, JoinRequest.TopK request, JoinResult candidates, Corpus corpus, boolean many) {
        int partitions = corpus.parts().getNumPartitions();
        JavaRDD<long[]> leaders =
                Shuffles.byKey(candidates.strips().map(Matches::leaders), Assignment.WIDTH, partitions);
        int blockSize = pipeline.options().getOrElse(SparkOptions.BLOCK_SIZE, 0);
        JavaRDD<long[]> taken =
                many ? leaders : new DeferredAcceptance(request, partitions, blockSize).assign(candidates);
        return CachedRdd.now(Rdds.zip(
                        corpus.parts(),
                        Rdds.zip(taken, leaders, List::of),
                        (part, own) -> of(part, own.get(0), own.get(1))))
                .rdd();
    }

    /** Each document's best pair as an {@link Assignment} has it, except that it ends in the second-best score. */
    private static long[] leaders(Strip strip) {
        ScoredPairs pairs = strip.pairs();
        LongArrayList leaders = new LongArrayList();
        for (int row = 0; row < pairs.rows(); row++) {
            int at = pairs.from(row);
            if (at < pairs.to(row)) {
                int second = at + 1 < pairs.to(row) ? pairs.scores()[0][at + 1] : Scores.UNDEFINED;
                leaders.addElements(leaders.size(), new long[] {
                    strip.owners()[row], strip.partners()[pairs.others()[at]], pairs.scores()[0][at], second
                });
            }
        }
        return leaders.toLongArray();
    }

    private static Matches of(AnalyzedPart part, long[] taken, long[] leaders) {
        int[] takenAt = byPosition(taken, part.size());
        int[] leaderAt = byPosition(leaders, part.size());
        int[] positions = part.documents(Side.INPUT).toArray();
        int[] starts = new int[positions.length + 1];
        int[] runnersUp = new int[positions.length];
        IntArrayList scores = new IntArrayList();
        LongArrayList partners = new LongArrayList();
        for (int row = 0; row < positions.length; row++) {
            int match = takenAt[positions[row]];
            int leader = leaderAt[positions[row]];
            if (match >= 0) {
                partners.add(taken[match + 1]);
                scores.add((int) taken[match + 2]);
            }
            starts[row + 1] = partners.size();
            boolean tookLeader = match >= 0 && taken[match + 1] == leaders[leader + 1];
            runnersUp[row] = leader < 0 ? Scores.UNDEFINED : (int) leaders[leader + (tookLeader ? 3 : 2)];
        }
        ScoredPairs pairs = new ScoredPairs(
                starts, IntStream.range(0, partners.size()).toArray(), new int[][] {scores.toIntArray()});
        return new Matches(
                new Strip(
                        Arrays.stream(positions).mapToLong(part::key).toArray(),
                        pairs,
                        partners.toLongArray(),
                        Set.of()),
                runnersUp);
    }

    /** For each position, where its pair starts, or -1. */
    private static int[] byPosition(long[] pairs, int size) {
        int[] starts = new int[size];
        Arrays.fill(starts, -1);
        for (int at = 0; at < pairs.length; at += Assignment.WIDTH) {
            starts[Keys.position(pairs[at])] = at;
        }
        return starts;
    }

    /**
     * For the report. The facts are the runner-up's score and the match's key. The links are the best candidates and
     * the match.
     */
    List<Entry> entries(Int2ObjectMap<Links> candidates) {
        ScoredPairs pairs = strip.pairs();
        return IntStream.range(0, pairs.rows())
                .mapToObj(row -> {
                    int position = Keys.position(strip.owners()[row]);
                    int at = pairs.from(row);
                    boolean matched = at < pairs.to(row);
                    List<@Nullable Object> facts = Arrays.asList(
                            runnersUp[row] == Scores.UNDEFINED ? null : runnersUp[row],
                            matched ? strip.partners()[at] : null);
                    return new Entry(
                            position,
                            true,
                            matched ? pairs.scores()[0][at] : Scores.UNDEFINED,
                            "",
                            facts,
                            matched
                                    ? candidates.get(position).withLink(strip.partners()[at], pairs.scores()[0][at])
                                    : candidates.get(position));
                })
                .toList();
    }
}
