package dev.docsim.command.neighbors;

import static dev.docsim.option.OptionGroup.COMMAND;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.command.duplicates.DuplicateGroups;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.input.Input;
import dev.docsim.input.InputReader;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.input.file.TextColumns;
import dev.docsim.input.table.ColumnType;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Point;
import dev.docsim.join.Strip;
import dev.docsim.measure.Threshold;
import dev.docsim.option.Option;
import dev.docsim.option.ValueType;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.PairRescorer;
import dev.docsim.pipeline.PairRows;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.StoredRun;
import dev.docsim.pipeline.StoredSearch;
import dev.docsim.pipeline.Workload;
import dev.docsim.report.Links;
import dev.docsim.report.PageContent;
import dev.docsim.result.Column;
import dev.docsim.vector.WeightedCorpus;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** Finds each document's top k, in its own collection or in another. */
public final class Neighbors extends Command {
    public static final Option<String> INPUT = CommandOptions.INPUT;

    public static final Option<Boolean> SHARED_IDS = CommandOptions.SHARED_IDS;

    public static final Option<String> AGAINST = Option.of(COMMAND, "against", ValueType.TEXT, Option.Trait.INPUT_PATH)
            .help("CORPUS", "Look for the neighbours in this collection instead, or in the output of a job.");

    public static final Option<Integer> TOP_K = Option.of(COMMAND, "top-k", ValueType.integer(1))
            .byDefault("10")
            .help("K", "Neighbours for each document.");

    public static final Option<Threshold> MIN_SCORE = Option.of(COMMAND, "min-score", Threshold.POSITIVE)
            .help("X", "List only the neighbours that score at least X.");

    public static final Option<Threshold> DISTINCT = Option.of(COMMAND, "distinct", Threshold.POSITIVE)
            .help(
                    "X",
                    "Keep near-copies out of the lists. Documents that score at least X with each other count as one.");

    public static final Option<CandidateCondition> CANDIDATES = Option.of(
                    COMMAND, "candidates", ValueType.text("a condition", CandidateCondition::new))
            .help("SQL", "A condition on the input's columns that a neighbour must meet, such as \"year >= 2020\".");

    public static final Option<List<String>> SAME = SideOptions.SAME;
    public static final Option<String> AGAINST_ID_COLUMN = SideOptions.AGAINST_ID_COLUMN;
    public static final Option<TextColumns> AGAINST_TEXT_COLUMN = SideOptions.AGAINST_TEXT_COLUMN;

    public Neighbors() {
        super("neighbors", "Each document's closest documents.");
    }

    @Override
    public ResultBuilder run(Pipeline pipeline) {
        String against = pipeline.options().getOrNull(AGAINST);
        return against != null && StoredRun.isAt(pipeline, against)
                ? searchStored(pipeline, against)
                : search(pipeline, against);
    }

    private static ResultBuilder searchStored(Pipeline pipeline, String against) {
        for (Option<?> option : List.of(CANDIDATES, DISTINCT)) {
            if (pipeline.options().isGiven(option)) {
                throw new UserError(
                        option + " cannot be applied to a stored run, whose job has chosen the candidates. Set "
                                + option.name() + " in the job.");
            }
        }
        List<String> kept = pipeline.reader().columns().kept();
        StoredSearch found = StoredSearch.run(pipeline, against, pipeline.get(TOP_K), threshold(pipeline), kept);
        return answer(found.pipeline(), found.corpus(), found.neighbors()).withNotes(found.notes());
    }

    private static ResultBuilder search(Pipeline pipeline, @Nullable String against) {
        CandidateCondition condition = pipeline.options().getOrNull(CANDIDATES);
        Side searched = against == null ? Side.INPUT : Side.CORPUS;

        List<String> conditionColumns = condition == null ? List.of() : condition.columns();
        InputReader reader = (against == null ? pipeline.reader() : pipeline.againstReader())
                .alsoReading(conditionColumns, CANDIDATES);
        Input candidates = reader.documents(against == null ? pipeline.get(INPUT) : against, searched);
        List<ColumnType> types = condition == null ? List.of() : condition.findTypes(candidates, reader.id());
        if (condition != null && condition.readsTheClock()) {
            pipeline.dependOnMoreThanInput();
        }
        Input queries = against == null ? candidates : pipeline.reader().documents(pipeline.get(INPUT), Side.INPUT);
        SortedDocuments documents = pipeline.sort(
                against == null ? queries : queries.and(candidates, CommandOptions.sharesIds(pipeline, against)));
        WeightedCorpus corpus = pipeline.weigh(pipeline.analyze(documents, workload(pipeline, documents, searched)));

        CandidateSet eligible = CandidateSet.of(corpus, searched);
        if (condition != null) {
            eligible = eligible.only(pipeline.time(
                    "select", () -> condition.select(corpus.corpus().parts(), searched, types)));
        }
        if (pipeline.options().isGiven(DISTINCT)) {
            eligible = eligible.oneOfEach(DuplicateGroups.find(pipeline, corpus, pipeline.get(DISTINCT), null));
        }

        JavaRDD<List<Point>> others = isSymmetric(pipeline) ? null : eligible.candidates();
        JoinResult joined = pipeline.joinForResult(
                new JoinRequest.TopK(
                        corpus.space(), eligible.queries(), others, pipeline.get(TOP_K), threshold(pipeline)),
                corpus);
        ResultBuilder answer = answer(pipeline, corpus, joined);
        return against == null ? answer.ignoring(SHARED_IDS) : answer;
    }

    private static Threshold threshold(Pipeline pipeline) {
        return pipeline.options().getOrElse(MIN_SCORE, Threshold.ABOVE_ZERO);
    }

    private static ResultBuilder answer(Pipeline pipeline, WeightedCorpus corpus, JoinResult joined) {
        List<Column> leading = Column.concat(Column.texts("id", "neighbor"), List.of(PairRows.RANK));
        List<KeptColumn> kept = PairRows.keptColumns(corpus, "*", "neighbor_*");
        JavaRDD<Strip> strips = PairRescorer.rescore(joined, corpus);
        return new ResultBuilder(pipeline, corpus, PairRows.table(strips, joined.pairs(), corpus, leading, kept))
                .answering(
                        "Found neighbours for "
                                + Plural.share(joined.paired(), corpus.counts().documents(Side.INPUT), "document")
                                + ", " + Plural.number((double) joined.pairs()) + " in all.",
                        () -> PageContent.ofNeighbors(
                                corpus,
                                strips,
                                Links.Direction.OF_OWNER,
                                corpus.method().columns().size()));
    }

    /** Whether the queries are also the candidates, so that each pair need be scored only once. */
    private static boolean isSymmetric(Pipeline pipeline) {
        return Stream.of(AGAINST, DISTINCT, CANDIDATES).noneMatch(pipeline.options()::isGiven);
    }

    private static Workload workload(Pipeline pipeline, SortedDocuments documents, Side searched) {
        long queries = documents.count(Side.INPUT);
        long others = documents.count(searched);
        double pairs = isSymmetric(pipeline) ? Workload.pairsOf(queries) : (double) queries * others;
        return pipeline.checkTopK(
                new Workload(
                        pairs,
                        (double) queries * Math.min(pipeline.get(TOP_K), isSymmetric(pipeline) ? others - 1 : others)),
                threshold(pipeline));
    }
}
