package dev.docsim.command;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Point;
import dev.docsim.join.Strip;
import dev.docsim.measure.Threshold;
import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.Options;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.PairRescorer;
import dev.docsim.pipeline.PairRows;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.Points;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.Workload;
import dev.docsim.report.Links;
import dev.docsim.report.PageContent;
import dev.docsim.result.Column;
import dev.docsim.vector.WeightedCorpus;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Lists every pair once, or those that reach a score. */
public final class Matrix extends Command {
    public static final Option<String> INPUT = CommandOptions.INPUT;

    public static final Option<Threshold> MIN_SCORE = Option.of(OptionGroup.COMMAND, "min-score", Threshold.ANY)
            .help("X", "List only the pairs that score at least X.");

    public static final Option<Boolean> SQUARE = Option.flag(OptionGroup.COMMAND, "square")
            .help("Give the first measure as an N×N table, for up to 10,000 documents.");

    public static final Option<List<String>> SAME = SideOptions.SAME;

    public Matrix() {
        super("matrix", "Every pair of documents once.");
    }

    @Override
    public Options configure(Options given) {
        if (given.isGiven(SQUARE) && (given.isGiven(MIN_SCORE) || given.isGiven(SAME))) {
            throw new UserError(
                    "--square has a cell for every pair, so it takes no --min-score and no --same. Leave one of them "
                            + "out.");
        }
        return super.configure(given);
    }

    @Override
    public ResultBuilder run(Pipeline pipeline) {
        if (pipeline.get(SQUARE)) {
            return SquareMatrix.run(pipeline);
        }
        Threshold threshold = pipeline.options().getOrElse(MIN_SCORE, Threshold.NONE);
        SortedDocuments documents = pipeline.readInput();
        double pairs = Workload.pairsOf(documents.count());
        Workload workload =
                new Workload(pairs, threshold.isPositive() || pipeline.options().isGiven(SAME) ? 0 : pairs);
        pipeline.checkFits(workload, "Keep only close pairs with --min-score, or use neighbors --top-k.");
        WeightedCorpus corpus = pipeline.weigh(pipeline.analyze(documents, workload));
        // Under other terms nearly all documents may reach the score, and a job must store a list for each.
        JavaRDD<List<Point>> points = corpus.method().hasHashes() && threshold.isPositive()
                ? Points.reaching(
                        corpus,
                        corpus.corpus().parts().map(part -> part.documents(Side.INPUT)),
                        threshold,
                        Points.BlockingKeys.OF_SAME_COLUMNS)
                : Points.of(corpus, Side.INPUT);
        long count = corpus.method().hasHashes()
                ? Points.count(points)
                : corpus.counts().documents();
        JoinResult joined =
                pipeline.joinForResult(new JoinRequest.Pairs(corpus.space(), points, count, threshold), corpus);

        List<KeptColumn> kept = PairRows.keptColumns(corpus, "*_a", "*_b");
        JavaRDD<Strip> strips = PairRescorer.rescore(joined, corpus);
        String found = Plural.of(joined.pairs(), "pair");
        return new ResultBuilder(
                        pipeline,
                        corpus,
                        PairRows.table(strips, joined.pairs(), corpus, Column.texts("id_a", "id_b"), kept))
                .answering(
                        threshold.equals(Threshold.NONE)
                                ? "Scored " + found + "."
                                : "Found " + found + " with a score of at least "
                                        + pipeline.options().text(MIN_SCORE) + ".",
                        () -> PageContent.ofNeighbors(
                                corpus,
                                strips,
                                Links.Direction.OF_BOTH,
                                corpus.method().columns().size()));
    }
}
