package dev.docsim.command.duplicates;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Digest;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.input.file.Side;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.Point;
import dev.docsim.join.PointSample;
import dev.docsim.join.Strip;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.measure.Scores;
import dev.docsim.measure.Threshold;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.Points;
import dev.docsim.vector.TermTable;
import dev.docsim.vector.WeightedCorpus;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Finds the input's documents that are copies of one in {@code --against}. The representative is the first with the
 * same text, or else the closest.
 */
final class CopiesAcross {
    /** With more close pairs than this for each document, it is cheaper to keep only the best of them. */
    private static final double MAX_PAIRS_PER_POINT = 50;

    /** A text is four longs: its digest's two, its key, and 1 if it is the input's. */
    private static final int TEXT = 4;

    private final Pipeline pipeline;
    private final WeightedCorpus corpus;
    private final VectorSpace space;

    private final Side searched;

    CopiesAcross(Pipeline pipeline, WeightedCorpus corpus) {
        this.pipeline = pipeline;
        this.corpus = corpus;

        space = corpus.space().forRanking();
        searched = corpus.corpus().input().searched();
    }

    /** One element for each of the corpus's partitions, cached. Without a threshold, only identical texts count. */
    JavaRDD<DuplicateGroups> find(@Nullable Threshold threshold) {
        JavaRDD<AnalyzedPart> parts = corpus.corpus().parts();
        Side candidateSide = searched;
        JavaRDD<long[]> identical = Rdds.cached(
                Shuffles.byHash(parts.map(part -> texts(part, candidateSide)), TEXT, parts.getNumPartitions())
                        .map(CopiesAcross::identical));
        JavaRDD<DuplicateGroups> exact = pipeline.time("group", () -> DuplicateGroups.of(identical, corpus));
        if (threshold == null) {
            return exact;
        }
        JavaRDD<IntStream> inexact = Rdds.zip(
                parts,
                exact,
                (part, groups) -> part.documents(Side.INPUT)
                        .filter(position -> !groups.identical().get(position)));
        JavaRDD<Strip> closePairs = findClosePairs(
                toPoints(searched == Side.STORED ? retainMostlyKnown(inexact, threshold) : inexact, threshold),
                toPoints(parts.map(part -> part.documents(candidateSide)), threshold),
                threshold);
        JavaRDD<long[]> near = closePairs.map(strip -> {
            long[] claims = Claims.onOwners(strip, true);
            return IntStream.range(0, claims.length / Claims.WIDTH)
                    .boxed()
                    .flatMapToLong(i -> LongStream.concat(
                            Arrays.stream(claims, i * Claims.WIDTH, (i + 1) * Claims.WIDTH), LongStream.of(0)))
                    .toArray();
        });
        return pipeline.time("group", () -> DuplicateGroups.of(identical.union(near), corpus));
    }

    /** Each query's closest candidate that reaches the threshold, and perhaps further ones. */
    private JavaRDD<Strip> findClosePairs(
            JavaRDD<List<Point>> queries, JavaRDD<List<Point>> candidates, Threshold threshold) {
        boolean few = pipeline.time("join", () -> {
            JavaRDD<List<Point>> both = queries.union(candidates);
            long count = Points.count(both);
            return PointSample.cutAfterPairs(both, count, space, threshold.minScore(), MAX_PAIRS_PER_POINT * count)
                    == Long.MAX_VALUE;
        });
        JavaRDD<Strip> closePairs = pipeline.join(
                        few
                                ? new JoinRequest.Between(space, queries, candidates, threshold)
                                : new JoinRequest.TopK(space, queries, candidates, 1, threshold))
                .strips();
        if (!corpus.method().ranksByContainment()) {
            return closePairs;
        }
        JavaRDD<Strip> proven = retainSharedRuns(closePairs);
        if (few) {
            return proven;
        }
        // A query whose closest candidate shares no run with it may share one with another.
        JavaRDD<long[]> rejectedKeys = Rdds.zip(
                closePairs,
                proven,
                (before, after) -> IntStream.range(0, before.owners().length)
                        .filter(row -> hasPairs(before, row) && !hasPairs(after, row))
                        .mapToLong(row -> before.owners()[row])
                        .toArray());
        JavaRDD<List<Point>> rejected = toPoints(
                Shuffles.byKey(rejectedKeys, 1, corpus.parts().getNumPartitions())
                        .map(keys -> Keys.positions(keys).stream()),
                threshold);
        return proven.union(
                retainSharedRuns(pipeline.join(new JoinRequest.Between(space, rejected, candidates, threshold))
                        .strips()));
    }

    private static boolean hasPairs(Strip strip, int row) {
        return strip.pairs().from(row) < strip.pairs().to(row);
    }

    private JavaRDD<Strip> retainSharedRuns(JavaRDD<Strip> strips) {
        return SharedRunFilter.filter(
                strips,
                corpus.corpus().parts(),
                (part, position) -> part.copyEvidence(position).wordHashes());
    }

    /**
     * A stored run gives no weight to the terms that it has not seen, so a long new text could score 1 with a stored
     * one by a single word. A query is kept only if the share of its terms that the run knows reaches the threshold.
     */
    private JavaRDD<IntStream> retainMostlyKnown(JavaRDD<IntStream> positions, Threshold threshold) {
        if (corpus.method().comparesSets()) {
            return positions;
        }
        BroadcastValue<TermTable> table = corpus.model().table();
        double minShare = Scores.toDouble(threshold.minScore());
        return Rdds.zip(
                corpus.corpus().parts(),
                positions,
                (part, queries) -> queries.filter(position -> {
                    int[] terms = part.termCounts(position).terms();
                    long knownCount = Arrays.stream(terms)
                            .filter(term -> table.get()
                                            .find(part.analyses().dictionary().get(term))
                                    >= 0)
                            .count();
                    return knownCount >= minShare * terms.length;
                }));
    }

    private JavaRDD<List<Point>> toPoints(JavaRDD<IntStream> positions, Threshold threshold) {
        return Points.reaching(corpus, positions, threshold, AnalyzedPart::getCopyBlockingKey);
    }

    private static long[] texts(AnalyzedPart part, Side candidateSide) {
        LongArrayList texts = new LongArrayList();
        for (Side side : List.of(Side.INPUT, candidateSide)) {
            part.documents(side).filter(part::hasContent).forEach(position -> {
                Digest text = Contender.textOf(part, position);
                texts.addElements(
                        texts.size(),
                        new long[] {text.high(), text.low(), part.key(position), side == Side.INPUT ? 1 : 0});
            });
        }
        return texts.toLongArray();
    }

    /** The members, as {@link DuplicateGroups#of} takes them. */
    private static long[] identical(long[] texts) {
        Map<Digest, Long> firsts = new HashMap<>();
        for (int at = 0; at < texts.length; at += TEXT) {
            if (texts[at + 3] == 0) {
                firsts.merge(new Digest(texts[at], texts[at + 1]), texts[at + 2], Math::min);
            }
        }
        LongArrayList members = new LongArrayList();
        for (int at = 0; at < texts.length; at += TEXT) {
            Long first = firsts.get(new Digest(texts[at], texts[at + 1]));
            if (texts[at + 3] == 1 && first != null) {
                members.addElements(members.size(), new long[] {texts[at + 2], first, Scores.ONE, 1});
            }
        }
        return members.toLongArray();
    }
}
