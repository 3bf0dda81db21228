package dev.docsim.command.evaluate;

import dev.docsim.Plural;
import dev.docsim.command.classify.LabelVote;
import dev.docsim.command.classify.Labels;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.Digest;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Point;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Threshold;
import dev.docsim.pipeline.DocumentPairs;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.Points;
import dev.docsim.vector.RandomSample;
import dev.docsim.vector.WeightedCorpus;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** Evaluates on labelled documents: whether each sampled document's ten nearest neighbours have its label. */
final class DocumentEvaluator implements Evaluator {
    private static final int K = 10;

    private final Pipeline pipeline;
    private final Map<String, Long> classSizes;
    private final long documents;
    private final RandomSample sample;
    private List<QueryResult> lastResults = List.of();

    private record QueryResult(String label, List<Guess> neighbors, boolean voteCorrect) implements Serializable {
        long sameLabel() {
            return neighbors.stream().filter(Guess::right).count();
        }
    }

    DocumentEvaluator(Pipeline pipeline, WeightedCorpus weighted, int sample) {
        Corpus corpus = weighted.corpus();
        this.pipeline = pipeline;
        this.classSizes = Labels.count(corpus, Side.INPUT);
        this.documents = corpus.counts().documents();
        RandomSample.Content content = (part, at) ->
                Digest.of(part.text(at) + " " + part.infos().label(at)).high();
        this.sample = RandomSample.draw(weighted, part -> part.documents(Side.INPUT), content, sample);
    }

    @Override
    public List<MetricEstimate> metrics(WeightedCorpus corpus) {
        // A local, so that the closure does not capture this evaluator.
        RandomSample drawn = sample;
        JavaRDD<List<Point>> queries =
                corpus.parts().map(part -> Points.of(part, Arrays.stream(drawn.positions(part))));
        JoinResult joined = pipeline.join(
                new JoinRequest.TopK(corpus.space(), queries, Points.of(corpus, Side.INPUT), K, Threshold.ABOVE_ZERO));
        lastResults = sample.inOrder(Rdds.collectAll(DocumentPairs.of(joined.strips(), corpus.corpus())
                .map(neighbors -> IntStream.range(0, neighbors.pairs().rows())
                        .mapToObj(row -> resultOf(neighbors, row))
                        .toList())));
        return metrics(
                query -> (double) query.sameLabel() / Math.min(K, documents - 1), query -> query.voteCorrect() ? 1 : 0);
    }

    private static QueryResult resultOf(DocumentPairs neighbors, int row) {
        String label = neighbors.owners().label(row);
        ScoredPairs pairs = neighbors.pairs();
        List<Guess> guesses = IntStream.range(pairs.from(row), pairs.to(row))
                .mapToObj(at -> new Guess(
                        pairs.scores()[0][at],
                        neighbors.partners().label(pairs.others()[at]).equals(label)))
                .toList();
        Optional<String> voted = LabelVote.of(neighbors, row).map(LabelVote::label);
        return new QueryResult(label, guesses, voted.equals(Optional.of(label)));
    }

    /** The precision of random neighbours, and the accuracy of always predicting the commonest label. */
    @Override
    public List<MetricEstimate> baseline() {
        String commonest = Collections.max(new TreeMap<>(classSizes).entrySet(), Map.Entry.comparingByValue())
                .getKey();
        return metrics(
                query -> (classSizes.getOrDefault(query.label(), 1L) - 1.0) / (documents - 1),
                query -> query.label().equals(commonest) ? 1 : 0);
    }

    private List<MetricEstimate> metrics(
            ToDoubleFunction<QueryResult> precision, ToDoubleFunction<QueryResult> accuracy) {
        long seed = pipeline.method().seed();
        double[] precisions = lastResults.stream().mapToDouble(precision).toArray();
        double[] accuracies = lastResults.stream().mapToDouble(accuracy).toArray();
        return List.of(
                MetricEstimate.ofMean("p@10", precisions, seed),
                MetricEstimate.ofMean("knn-accuracy", accuracies, seed));
    }

    @Override
    public String describe() {
        return "Judged by " + Plural.number(lastResults.size()) + " of " + Plural.of(documents, "document")
                + ", each against all.";
    }

    @Override
    public List<Guess.CurvePoint> curve() {
        return Guess.curve(
                lastResults.stream().flatMap(query -> query.neighbors().stream()),
                lastResults.stream()
                        .mapToLong(query -> Math.min(K, classSizes.getOrDefault(query.label(), 1L) - 1))
                        .sum());
    }

    @Override
    public String describeCurve() {
        return "A neighbour is right if it has the document's label. Recall is 1 if all ten are.";
    }
}
