package dev.docsim.command.score;

import static dev.docsim.option.Option.Trait.INPUT_PATH;
import static dev.docsim.option.OptionGroup.COMMAND;

import dev.docsim.Plural;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.PairCorpus;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.Rdds;
import dev.docsim.input.Input;
import dev.docsim.input.InputReader;
import dev.docsim.input.file.InputOptions;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.ColumnSelection;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.measure.Threshold;
import dev.docsim.method.Presets;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.Workload;
import dev.docsim.report.PageContent;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import dev.docsim.vector.WeightedCorpus;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;

/** Scores the two texts of each row, and keeps the row's own columns. */
public final class Score extends Command {
    public static final Option<String> INPUT =
            CommandOptions.input("PAIRS", "A table with the columns text_a and text_b.", Option.Trait.MAY_HOLD_PAIRS);

    public static final Option<String> CORPUS = Option.of(COMMAND, "corpus", ValueType.TEXT, INPUT_PATH)
            .help("INPUT", "Further documents for the term statistics. The cosine then replaces alignment.");

    public static final Option<Threshold> MIN_SCORE =
            Option.of(COMMAND, "min-score", Threshold.ANY).help("X", "List only the rows that score at least X.");

    public Score() {
        super("score", "How alike the two texts of each row are. It starts from the sentences preset.");
    }

    @Override
    public Options configure(Options given) {
        return given.isGiven(CORPUS) ? Presets.forVectors(given, "sentences") : Presets.forPairs(given, "sentences");
    }

    @Override
    public ResultBuilder run(Pipeline pipeline) {
        InputReader reader = pipeline.reader();
        Input input = reader.pairForEveryRow(pipeline.get(INPUT));
        if (pipeline.options().isGiven(CORPUS)) {
            InputReader plain =
                    reader.with(reader.settings().withDefaultColumns()).allowingUnstableIds();
            input = input.and(plain.documents(pipeline.get(CORPUS), Side.CORPUS).forStatistics());
        }
        SortedDocuments documents = pipeline.sort(input);
        Corpus analyzed = pipeline.analyze(documents, Workload.withoutJoin(documents));
        WeightedCorpus texts = pipeline.weigh(pipeline.time("count", () -> PairCorpus.withDistinctTexts(analyzed)));

        WeightedCorpus.Model model = texts.model();
        List<Column> scores = Column.scores(texts.method().measureNames());
        List<Column> columns = Column.concat(Column.carried(texts.columns(), scores), scores);
        Threshold threshold = pipeline.options().getOrElse(MIN_SCORE, Threshold.NONE);
        JavaRDD<ScoredPart> all = texts.parts().map(part -> ScoredPart.of(part, model, threshold));
        // With a threshold, only scoring the rows tells how many there are.
        JavaRDD<ScoredPart> scored = threshold.equals(Threshold.NONE) && !pipeline.hasReport() ? all : Rdds.cached(all);
        long pairs = texts.counts().documents(Side.INPUT);
        long size = threshold.equals(Threshold.NONE)
                ? pairs
                : pipeline.time(
                        "score",
                        () -> scored.map(part -> (long) part.firsts().length).fold(0L, Long::sum));
        JavaRDD<Rows> rows = texts.corpus()
                .parts()
                .zip(scored)
                .flatMap(both -> both._2().rows(both._1().infos()));
        int idCell = ColumnSelection.indexOf(
                texts.columns().stream().map(KeptColumn::name).toList(), reader.id());
        String answer = threshold.equals(Threshold.NONE)
                ? "Scored " + Plural.of(pairs, "pair") + " by " + scores.get(0).name() + "."
                : "Found " + Plural.share(size, pairs, "pair") + " with a score of at least "
                        + pipeline.options().text(MIN_SCORE) + ".";
        ResultBuilder result = new ResultBuilder(pipeline, texts, columns, rows, size)
                .answering(
                        answer,
                        () -> new PageContent(
                                "score",
                                Rdds.zip(texts.corpus().parts(), scored, (part, own) -> own.entries(part, idCell)),
                                Map.of()));
        return (pipeline.hasReport() ? result : result.ignoring(InputOptions.ID_COLUMN))
                .withNotes(Presets.notes(pipeline.options()));
    }
}
