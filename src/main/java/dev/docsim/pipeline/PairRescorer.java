package dev.docsim.pipeline;

import dev.docsim.engine.Iterators;
import dev.docsim.engine.KeyLookup;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.engine.Shuffles.Address;
import dev.docsim.engine.Shuffles.Addressed;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.method.PairScorer;
import dev.docsim.method.PairScorer.Features;
import dev.docsim.vector.PartScorer;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;

/**
 * Adds the scores of the word-by-word measures to a join's pairs. The join knows only vectors, so each strip looks up
 * its documents' terms, and a task holds only one strip's terms at a time.
 */
public final class PairRescorer {
    private PairRescorer() {}

    /** The strips, cached, with a score for each of the method's measures. */
    public static JavaRDD<Strip> rescore(JoinResult joined, WeightedCorpus corpus) {
        if (corpus.method().aggregates().isEmpty()) {
            return joined.strips();
        }
        WeightedCorpus.Model model = corpus.model();
        KeyLookup.Source<WeightedPart, Features[]> terms = part -> {
            PartScorer texts = new PartScorer(part, model);
            return positions ->
                    Arrays.stream(positions).mapToObj(texts::features).toArray(Features[]::new);
        };
        return Rdds.cached(KeyLookup.of(rebalance(joined.strips()), Strip::keys, corpus.parts(), terms, 1)
                .mapPartitions(strips -> {
                    PairScorer scorer = model.scorer();
                    return Iterators.map(strips, strip -> rescore(strip, scorer));
                }));
    }

    /** Spreads the strips, in order, over all cores: a row takes far more work here than the join allowed for. */
    private static JavaRDD<Strip> rebalance(JavaRDD<Strip> strips) {
        List<Integer> counts = strips.glom().map(List::size).collect();
        int[] offsets = new int[counts.size() + 1];
        Arrays.setAll(offsets, i -> i == 0 ? 0 : offsets[i - 1] + counts.get(i - 1));
        int total = Math.max(1, offsets[counts.size()]);
        int forAllCores = 4 * strips.context().defaultParallelism();
        int partitions = Math.min(total, Math.max(counts.size(), forAllCores));
        JavaRDD<Addressed<Strip>> addressed = strips.mapPartitionsWithIndex(
                (partition, own) -> Iterators.map(
                        LongStream.range(offsets[partition], offsets[partition + 1])
                                .iterator(),
                        place -> new Addressed<>(new Address((int) (place * partitions / total), place), own.next())),
                false);
        return Shuffles.shuffleSorted(addressed, partitions);
    }

    private static Strip rescore(KeyLookup<Strip, Features[]> found, PairScorer scorer) {
        Strip strip = found.batch();
        ScoredPairs pairs = strip.pairs();
        int[] owners = pairs.owners();
        LongFunction<Features> terms =
                key -> found.get(key).table()[found.get(key).row()];
        int[][] scores = scorer.withAggregates(
                pairs.scores(),
                pairs.size(),
                pair -> terms.apply(strip.owners()[owners[pair]]),
                pair -> terms.apply(strip.partners()[pairs.others()[pair]]));
        return new Strip(
                strip.owners(),
                new ScoredPairs(pairs.starts(), pairs.others(), scores),
                strip.partners(),
                strip.kernel());
    }
}
