package dev.docsim.command.cluster;

import dev.docsim.embedding.Embedding;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.kernel.Block;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.TopKJoin;
import dev.docsim.kernel.WeightVector;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import dev.docsim.vector.Blends;
import dev.docsim.vector.FixedPoint;
import dev.docsim.vector.LsaBasis;
import dev.docsim.vector.TermTable;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import it.unimi.dsi.fastutil.ints.Int2DoubleMaps;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMaps;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's centre in term space: the sum of its documents' unit vectors.
 *
 * @param vector the heaviest terms, weighted by the square roots of their sums so that no few terms dominate, after the
 *     sum of the embeddings
 * @param name the top terms by their weight in the cluster, times the cluster's share of their documents
 */
record Centroid(int cluster, long size, WeightVector vector, String name) implements Serializable {
    private static final int NAME_TERMS = 5;

    /** The most terms of all centroids together, which bounds what comes to the driver. */
    private static final int MAX_TERMS = 2_000_000;

    /** Partial sums over one cluster's documents: each term's total weight and document count. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Sums(
            int cluster, long size, Int2DoubleOpenHashMap weights, Int2IntOpenHashMap documents, double[] embedding)
            implements Serializable {}

    /** The centroids of the clusters that have documents, largest first. */
    static List<Centroid> of(WeightedCorpus corpus, JavaRDD<int[]> assigned, int clusters) {
        BroadcastValue<TermTable> table = corpus.vocabulary().shared();
        FixedPoint exact = FixedPoint.forSumOf(corpus.counts().documents());
        EmbeddingBlend blend = corpus.method().embedding();
        int embeddingSize = corpus.counts().embeddingSize();
        int reducers = Math.min(clusters, assigned.getNumPartitions());
        JavaRDD<List<List<Sums>>> byReducer = Rdds.zip(corpus.parts(), assigned, (part, own) -> {
            List<List<Sums>> shares =
                    Stream.<List<Sums>>generate(ArrayList::new).limit(reducers).toList();
            IntStream.range(0, own.length)
                    .filter(at -> own[at] >= 0)
                    .boxed()
                    .collect(Collectors.groupingBy(at -> own[at]))
                    .forEach((cluster, all) ->
                            shares.get(cluster % reducers).add(sum(cluster, part, all, exact, embeddingSize)));
            return shares;
        });
        JavaRDD<List<Centroid>> centroids = Shuffles.exchange(byReducer, reducers, shares -> shares, shares -> {
            Map<Integer, Sums> totals = new HashMap<>();
            shares.forEachRemaining(share -> share.forEach(some -> totals.merge(some.cluster(), some, Centroid::add)));
            return totals.values().stream()
                    .map(total -> of(total, table.get(), MAX_TERMS / clusters, blend))
                    .toList();
        });
        Comparator<Centroid> bySize = Comparator.comparingLong(centroid -> -centroid.size);
        return Rdds.collectAll(centroids).stream()
                .sorted(bySize.thenComparing(Centroid::name).thenComparingInt(Centroid::cluster))
                .toList();
    }

    private static Sums sum(
            int cluster, WeightedPart part, List<Integer> positions, FixedPoint exact, int embeddingSize) {
        Sums sums = new Sums(
                cluster,
                positions.size(),
                new Int2DoubleOpenHashMap(),
                new Int2IntOpenHashMap(),
                new double[embeddingSize]);
        for (int position : positions) {
            Embedding embedding = part.source().embedding(position);
            double length = embedding.norm();
            for (int i = 0; i < embedding.values().length; i++) {
                sums.embedding()[i] += exact.round(embedding.values()[i] / length);
            }
            WeightVector vector = part.vector(position);
            double norm = LsaBasis.norm(vector.values());
            for (int i = 0; norm > 0 && i < vector.terms().length; i++) {
                sums.weights().addTo(vector.terms()[i], exact.round(vector.values()[i] / norm));
                sums.documents().addTo(vector.terms()[i], 1);
            }
        }
        return sums;
    }

    private static Sums add(Sums a, Sums b) {
        Int2DoubleMaps.fastForEach(b.weights, entry -> a.weights.addTo(entry.getIntKey(), entry.getDoubleValue()));
        Int2IntMaps.fastForEach(b.documents, entry -> a.documents.addTo(entry.getIntKey(), entry.getIntValue()));
        Arrays.setAll(a.embedding, i -> a.embedding[i] + b.embedding[i]);
        return new Sums(a.cluster(), a.size() + b.size(), a.weights(), a.documents(), a.embedding());
    }

    private static Centroid of(Sums sums, TermTable table, int maxTerms, @Nullable EmbeddingBlend blend) {
        int[] terms = topTerms(sums, maxTerms, sums.weights()::get).sorted().toArray();
        float[] values = new float[terms.length];
        for (int i = 0; i < terms.length; i++) {
            values[i] = (float) Math.sqrt(sums.weights().get(terms[i]));
        }
        IntToDoubleFunction typicality = term -> sums.weights().get(term)
                * sums.documents().get(term)
                / table.statistics(term).documents();
        String name = topTerms(sums, NAME_TERMS * TermKind.values().length, typicality)
                .mapToObj(term -> Term.text(table.key(term)))
                .distinct()
                .limit(NAME_TERMS)
                .collect(Collectors.joining(", "));
        WeightVector vector = new WeightVector(terms, values);
        if (blend != null) {
            float[] mean = new float[sums.embedding().length];
            for (int i = 0; i < mean.length; i++) {
                mean[i] = (float) sums.embedding()[i];
            }
            vector = Blends.withEmbedding(Embedding.of(mean), mean.length, blend.weight(), vector);
        }
        return new Centroid(sums.cluster(), sums.size(), vector, name);
    }

    /** The terms with the highest scores. No score is negative, so their float bits sort as they do. */
    private static IntStream topTerms(Sums sums, int count, IntToDoubleFunction score) {
        return sums.weights()
                .keySet()
                .intStream()
                .mapToLong(term -> (long) -Float.floatToIntBits((float) score.applyAsDouble(term)) << 32 | term)
                .sorted()
                .limit(count)
                .mapToInt(ranked -> (int) ranked);
    }

    /** For each position, the {@code count} centroids with the highest cosines, by their indices. */
    static ScoredPairs nearest(WeightedPart part, Block centroids, int count) {
        Block documents = new Block(
                IntStream.range(0, part.source().size()).mapToObj(part::vector).toList(), centroids.space());
        return new TopKJoin(count, 1, InnerLoops.fastest()).against(documents, centroids);
    }
}
