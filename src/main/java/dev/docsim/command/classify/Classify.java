package dev.docsim.command.classify;

import static dev.docsim.option.Option.Trait.INPUT_PATH;
import static dev.docsim.option.Option.Trait.REQUIRED;
import static dev.docsim.option.OptionGroup.COMMAND;
import static java.util.Objects.requireNonNull;

import dev.docsim.Plural;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.input.Input;
import dev.docsim.input.InputReader;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.input.file.TextColumns;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Point;
import dev.docsim.measure.Scores;
import dev.docsim.measure.Threshold;
import dev.docsim.option.Option;
import dev.docsim.option.ValueType;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.DocumentPairs;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.Points;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.StoredRun;
import dev.docsim.pipeline.StoredSearch;
import dev.docsim.pipeline.Workload;
import dev.docsim.report.Entry;
import dev.docsim.report.Links;
import dev.docsim.report.PageContent;
import dev.docsim.result.Column;
import dev.docsim.result.RowSink;
import dev.docsim.result.Rows;
import dev.docsim.vector.WeightedCorpus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;

/** Labels documents by the votes of their nearest labelled neighbours. */
public final class Classify extends Command {
    public static final Option<String> INPUT = CommandOptions.input("INPUT", "The documents to label.");

    public static final Option<Boolean> SHARED_IDS = CommandOptions.SHARED_IDS;

    public static final Option<String> AGAINST = Option.of(COMMAND, "against", ValueType.TEXT, REQUIRED, INPUT_PATH)
            .help(
                    "LABELLED",
                    "A table with a label column, a folder with a subfolder for each label, or the output of a job "
                            + "over either.");

    public static final Option<Integer> TOP_K =
            Option.of(COMMAND, "top-k", ValueType.integer(1)).byDefault("10").help("K", "Neighbours that vote.");

    public static final Option<String> AGAINST_ID_COLUMN = SideOptions.AGAINST_ID_COLUMN;
    public static final Option<TextColumns> AGAINST_TEXT_COLUMN = SideOptions.AGAINST_TEXT_COLUMN;

    public Classify() {
        super("classify", "A label for each document, from its neighbours among labelled ones.");
    }

    @Override
    public ResultBuilder run(Pipeline pipeline) {
        if (StoredRun.isAt(pipeline, pipeline.get(AGAINST))) {
            StoredSearch found = StoredSearch.run(
                    pipeline, pipeline.get(AGAINST), pipeline.get(TOP_K), Threshold.ABOVE_ZERO, List.of());
            // Called for its checks: it refuses missing labels and a single class.
            Labels.count(found.corpus().corpus(), Side.STORED);
            return answer(found.pipeline(), found.corpus(), found.neighbors()).withNotes(found.notes());
        }
        InputReader reader = pipeline.reader();
        InputReader ofLabelled = pipeline.againstReader();
        Input unlabelled = reader.with(
                        reader.columns().with(null, reader.columns().kept()))
                .documents(pipeline.get(INPUT), Side.INPUT);
        Input labelled = ofLabelled
                .with(ofLabelled.columns().with(reader.columns().label(), List.of()))
                .allowingUnstableIds()
                .documents(pipeline.get(AGAINST), Side.CORPUS);
        SortedDocuments documents =
                pipeline.sort(unlabelled.and(labelled, CommandOptions.sharesIds(pipeline, pipeline.get(AGAINST))));
        double queries = (double) documents.count(Side.INPUT);
        WeightedCorpus corpus = pipeline.weigh(
                pipeline.analyze(documents, new Workload(queries * documents.count(Side.CORPUS), queries)));

        Labels.count(corpus.corpus(), Side.CORPUS);
        JavaRDD<List<Point>> voters = Points.of(corpus, Side.CORPUS);
        JoinResult joined = pipeline.joinForResult(
                new JoinRequest.TopK(
                        corpus.space(),
                        Points.of(corpus, Side.INPUT),
                        voters,
                        pipeline.get(TOP_K),
                        Threshold.ABOVE_ZERO),
                corpus);

        return answer(pipeline, corpus, joined);
    }

    private static ResultBuilder answer(Pipeline pipeline, WeightedCorpus corpus, JoinResult joined) {
        List<Column> fixed = Column.concat(Column.texts("id", "label"), Column.scores(List.of("confidence")));
        JavaRDD<DocumentPairs> voters = DocumentPairs.of(joined.strips(), corpus.corpus());
        JavaRDD<Rows> rows = voters.map(neighbors -> sink -> write(neighbors, sink));
        long size = corpus.counts().documents(Side.INPUT);
        return new ResultBuilder(pipeline, corpus, Column.withKept(fixed, corpus.columns()), rows, size)
                .answering(
                        "Labelled " + Plural.share(joined.paired(), size, "document") + ".",
                        () -> page(corpus, joined, voters));
    }

    private static PageContent page(WeightedCorpus corpus, JoinResult joined, JavaRDD<DocumentPairs> voters) {
        int partitions = corpus.parts().getNumPartitions();
        JavaRDD<Map<Long, LabelVote>> byStrip = Rdds.zip(joined.strips(), voters, (strip, neighbors) -> {
            Map<Long, LabelVote> votes = new HashMap<>();
            for (int row = 0; row < strip.owners().length; row++) {
                long key = strip.owners()[row];
                LabelVote.of(neighbors, row).ifPresent(vote -> votes.put(key, vote));
            }
            return votes;
        });

        JavaRDD<List<Entry>> withVoters =
                requireNonNull(PageContent.ofNeighbors(corpus, joined.strips(), Links.Direction.OF_OWNER, 1)
                        .entries());
        JavaRDD<Map<Integer, LabelVote>> byPosition = Shuffles.byKey(byStrip, partitions);
        JavaRDD<List<Entry>> entries = Rdds.zip(
                withVoters,
                byPosition,
                (own, votes) -> own.stream()
                        .map(entry -> {
                            LabelVote vote = votes.getOrDefault(entry.position(), new LabelVote("", Scores.UNDEFINED));
                            return new Entry(
                                    entry.position(), true, vote.share(), vote.label(), List.of(), entry.links());
                        })
                        .toList());
        return new PageContent("classify", entries, Map.of());
    }

    private static void write(DocumentPairs neighbors, RowSink sink) {
        for (int row = 0; row < neighbors.pairs().rows(); row++) {
            Optional<LabelVote> vote = LabelVote.of(neighbors, row);
            sink.text(neighbors.owners().id(row));
            vote.map(LabelVote::label).ifPresentOrElse(sink::text, sink::empty);
            sink.score(vote.map(LabelVote::share).orElse(Scores.UNDEFINED));
            neighbors.owners().cells(row).forEach(sink::text);
            sink.endRow();
        }
    }
}
