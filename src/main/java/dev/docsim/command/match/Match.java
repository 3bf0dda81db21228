package dev.docsim.command.match;

import static dev.docsim.option.Option.Trait.INPUT_PATH;
import static dev.docsim.option.Option.Trait.REQUIRED;
import static dev.docsim.option.OptionGroup.COMMAND;

import dev.docsim.Plural;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.input.file.TextColumns;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Scores;
import dev.docsim.measure.Threshold;
import dev.docsim.method.Presets;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.DocumentPairs;
import dev.docsim.pipeline.PairRows;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.Points;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.StoredRun;
import dev.docsim.pipeline.StoredSearch;
import dev.docsim.pipeline.Workload;
import dev.docsim.report.Links;
import dev.docsim.report.PageContent;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import dev.docsim.vector.WeightedCorpus;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** Links each of the input's documents to at most one of another list. */
public final class Match extends Command {
    public static final Option<String> INPUT =
            CommandOptions.input("INPUT", "The list whose records are to be matched.");
    public static final Option<String> AGAINST = Option.of(COMMAND, "against", ValueType.TEXT, REQUIRED, INPUT_PATH)
            .help("OTHER", "The list in which to find the matches.");
    public static final Option<Threshold> MIN_SCORE = Option.of(COMMAND, "min-score", Threshold.POSITIVE)
            .help(
                    "X",
                    "Match only pairs that score at least X. Without it, a record with no counterpart gets "
                            + "the nearest free one.");
    public static final Option<Integer> TOP_K = Option.of(COMMAND, "top-k", ValueType.integer(1))
            .byDefault("10")
            .help("K", "How many candidates the first join lists for each record. The matches do not depend on it.");
    public static final Option<Boolean> MANY =
            Option.flag(COMMAND, "many").help("Let several documents have the same match.");
    public static final Option<List<String>> SAME = SideOptions.SAME;
    public static final Option<String> AGAINST_ID_COLUMN = SideOptions.AGAINST_ID_COLUMN;
    public static final Option<TextColumns> AGAINST_TEXT_COLUMN = SideOptions.AGAINST_TEXT_COLUMN;

    /** Only for the summary, which warns of the matches below it. */
    private static final int WEAK_SCORE = Scores.ONE / 2;

    private static final int SHOWN_CANDIDATES = 10;

    public Match() {
        super("match", "Each record's counterpart in another list, one to one. It starts from the records preset.");
    }

    @Override
    public Options configure(Options given) {
        return Presets.forJoin(given, "records");
    }

    @Override
    public ResultBuilder run(Pipeline pipeline) {
        String against = pipeline.get(AGAINST);
        int k = pipeline.get(TOP_K);
        Threshold threshold = pipeline.options().getOrElse(MIN_SCORE, Threshold.ABOVE_ZERO);
        if (StoredRun.isAt(pipeline, against)) {
            StoredSearch found = StoredSearch.run(
                    pipeline, against, k, threshold, pipeline.reader().columns().kept());
            return answer(found.pipeline(), found.corpus(), found.request(), found.neighbors())
                    .withNotes(found.notes());
        }
        SortedDocuments documents = pipeline.readWith(against);
        double queries = (double) documents.count(Side.INPUT);
        WeightedCorpus corpus = pipeline.weigh(
                pipeline.analyze(documents, new Workload(queries * documents.count(Side.CORPUS), queries)));
        JoinRequest.TopK request = new JoinRequest.TopK(
                corpus.space().forRanking(),
                Points.of(corpus, Side.INPUT),
                Points.of(corpus, Side.CORPUS),
                k,
                threshold);
        return answer(pipeline, corpus, request, pipeline.joinForResult(request, corpus));
    }

    private static ResultBuilder answer(
            Pipeline pipeline, WeightedCorpus corpus, JoinRequest.TopK request, JoinResult candidates) {
        JavaRDD<Matches> matches = pipeline.time(
                "assign", () -> Matches.compute(pipeline, request, candidates, corpus.corpus(), pipeline.get(MANY)));
        List<Column> own = Column.concat(Column.texts("id", "match"), Column.scores(List.of("score", "runner_up")));
        List<KeptColumn> kept = PairRows.keptColumns(corpus, "*", "match_*");
        int keptOfEach = kept.size() / 2;
        JavaRDD<Rows> rows = Rdds.zip(
                DocumentPairs.of(matches.map(Matches::strip), corpus.corpus()),
                matches,
                (pairs, found) -> rows(pairs, found.runnersUp(), keptOfEach));
        long[] counts = matches.map(found -> found.strip().pairs().scores()[0])
                .map(scores -> new long[] {
                    scores.length,
                    Arrays.stream(scores).filter(score -> score < WEAK_SCORE).count()
                })
                .reduce((a, b) -> new long[] {a[0] + b[0], a[1] + b[1]});
        long size = corpus.counts().documents(Side.INPUT);
        String advice = counts[1] == 0 || pipeline.options().isGiven(MIN_SCORE)
                ? ""
                : " Of those, " + Plural.number((double) counts[1])
                        + " score below 0.5: check some, and choose a --min-score.";
        return new ResultBuilder(pipeline, corpus, Column.withKept(own, kept), rows, size)
                .withCounts(Map.of("matched", counts[0]))
                .answering(
                        "Matched " + Plural.share(counts[0], size, "document") + "." + advice,
                        () -> new PageContent(
                                "match",
                                Rdds.zip(
                                        matches,
                                        Links.of(
                                                candidates.strips(),
                                                Links.Direction.OF_OWNER,
                                                SHOWN_CANDIDATES,
                                                1,
                                                matches.getNumPartitions()),
                                        Matches::entries),
                                Map.of()));
    }

    private static Rows rows(DocumentPairs documents, int[] runnersUp, int kept) {
        return sink -> {
            ScoredPairs pairs = documents.pairs();
            for (int row = 0; row < pairs.rows(); row++) {
                int at = pairs.from(row);
                boolean matched = at < pairs.to(row);
                sink.text(documents.owners().id(row));
                if (matched) {
                    sink.text(documents.partners().id(at));
                } else {
                    sink.empty();
                }
                sink.score(matched ? pairs.scores()[0][at] : Scores.UNDEFINED);
                sink.score(runnersUp[row]);
                documents.owners().cells(row).forEach(sink::text);
                if (matched) {
                    documents.partners().cells(at).forEach(sink::text);
                } else {
                    IntStream.range(0, kept).forEach(column -> sink.empty());
                }
                sink.endRow();
            }
        };
    }
}
