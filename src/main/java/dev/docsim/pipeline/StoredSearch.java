package dev.docsim.pipeline;

import dev.docsim.corpus.Digest;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.input.file.Side;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Point;
import dev.docsim.measure.Threshold;
import dev.docsim.vector.WeightedCorpus;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * The input's neighbours among the documents of a job's run, under that run's method and statistics.
 *
 * @param pipeline has the run's method
 * @param corpus the input, and the run's documents as {@link Side#STORED}
 * @param neighbors the result of {@code request}
 * @param notes for the summary
 */
public record StoredSearch(
        Pipeline pipeline, WeightedCorpus corpus, JoinRequest.TopK request, JoinResult neighbors, List<String> notes) {

    /** Finds each document's top k. The stored documents get the cells of the {@code kept} columns. */
    public static StoredSearch run(Pipeline given, String against, int k, Threshold threshold, List<String> kept) {
        StoredRun run = StoredRun.open(given, against, kept);
        Pipeline pipeline = run.pipeline();
        SortedDocuments documents = pipeline.readInput();
        double others = (double) run.result().manifest().count("documents");
        Workload workload = new Workload(documents.count() * others, documents.count() * Math.min(k, others));
        WeightedCorpus corpus = run.weighWith(pipeline.analyze(documents, pipeline.checkTopK(workload, threshold)));
        boolean sharedIds = pipeline.get(CommandOptions.SHARED_IDS);
        JoinRequest.TopK request = new JoinRequest.TopK(
                corpus.space(),
                points(corpus, Side.INPUT, sharedIds),
                points(corpus, Side.STORED, sharedIds),
                k,
                threshold);
        return new StoredSearch(pipeline, corpus, request, pipeline.join(request), run.describeSearch(corpus));
    }

    /**
     * With {@code sharedIds}, documents with the same id and text are in one group, and so not each other's neighbours.
     */
    private static JavaRDD<List<Point>> points(WeightedCorpus corpus, Side side, boolean sharedIds) {
        return sharedIds
                ? corpus.parts()
                        .map(part -> Points.of(
                                part,
                                part.source().documents(side),
                                at -> Digest.of(part.infos().id(at)).high()
                                        + part.source().text(at).high()))
                : Points.of(corpus, side);
    }
}
