package dev.docsim.command.duplicates;

import static dev.docsim.option.OptionGroup.COMMAND;
import static java.util.Objects.requireNonNull;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.Rdds;
import dev.docsim.input.Input;
import dev.docsim.input.InputReader;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.input.file.TextColumns;
import dev.docsim.join.Strip;
import dev.docsim.measure.Threshold;
import dev.docsim.method.Method;
import dev.docsim.method.Presets;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import dev.docsim.output.Manifest;
import dev.docsim.output.OutputOptions;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.DocumentPairs;
import dev.docsim.pipeline.PairRows;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.StoredRun;
import dev.docsim.pipeline.Workload;
import dev.docsim.result.Column;
import dev.docsim.result.ResultTable;
import dev.docsim.result.RowSink;
import dev.docsim.result.Rows;
import dev.docsim.text.TermKind;
import dev.docsim.vector.WeightedCorpus;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Lists each document that has near-copies, with the representative of its group, and writes the corpus without them.
 */
public final class Duplicates extends Command {
    public static final Option<String> INPUT = CommandOptions.INPUT;
    public static final Option<Threshold> MIN_SCORE = Option.of(COMMAND, "min-score", Threshold.POSITIVE)
            .byDefault("0.8")
            .help(
                    "X",
                    "The lowest score between a document and its group's representative. Required with an embedding.");
    public static final Option<String> AGAINST = Option.of(COMMAND, "against", ValueType.TEXT, Option.Trait.INPUT_PATH)
            .help(
                    "OTHER",
                    "List the input's documents that are copies of one in this collection, or in the output of a "
                            + "job, instead.");
    public static final Option<Preference> PREFER = Option.of(
                    COMMAND, "prefer", ValueType.text("longest, or a column with or without desc", Preference::parse))
            .help(
                    "longest|COLUMN",
                    "Which copy stays: the longest, or the first by a column, such as \"date desc\". Otherwise the "
                            + "first by id.");
    public static final Option<String> KEPT = Option.of(COMMAND, "kept", ValueType.TEXT, Option.Trait.OUTPUT_PATH)
            .help("PATH", "Write the input's rows that stay to this file. For a folder of documents, their paths.");

    public static final Option<List<String>> SAME = SideOptions.SAME;
    public static final Option<String> AGAINST_ID_COLUMN = SideOptions.AGAINST_ID_COLUMN;
    public static final Option<TextColumns> AGAINST_TEXT_COLUMN = SideOptions.AGAINST_TEXT_COLUMN;

    private static final String NAME = "duplicates";

    private static final String ONLY_IDENTICAL_NOTE = "Only identical texts count as copies, because the run's method "
            + "scores related texts high too. For near-copies, add --min-score, or search the output of a "
            + "duplicates job.";

    private record Totals(long rows, long canGo) implements Serializable {}

    public Duplicates() {
        super(NAME, "Groups of near-identical documents, each around the copy that stays.");
    }

    @Override
    public Options configure(Options given) {
        if (given.isGiven(PREFER) && given.isGiven(AGAINST)) {
            throw new UserError("With --against, the copy in that collection always stays. Leave out --prefer.");
        }
        Options options = Presets.forJoin(given, "near-copies");
        DuplicatesChecks.checkThreshold(options);
        return options;
    }

    @Override
    public ResultBuilder run(Pipeline pipeline) {
        try {
            String against = pipeline.options().getOrNull(AGAINST);
            if (against != null && StoredRun.isAt(pipeline, against)) {
                StoredRun storedRun = StoredRun.open(
                        pipeline, against, pipeline.reader().columns().kept());
                DuplicatesChecks.checkSearchable(storedRun);
                return find(storedRun.pipeline(), against, storedRun);
            }
            if (against != null) {
                DuplicatesChecks.checkDisjoint(pipeline, against);
            }
            return find(pipeline, against, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The {@code storedRun} is null unless {@code against} names one. */
    private static ResultBuilder find(Pipeline pipeline, @Nullable String against, @Nullable StoredRun storedRun)
            throws IOException {
        Preference given = pipeline.options().getOrNull(PREFER);
        InputReader reader = pipeline.reader().alsoReading(given == null ? List.of() : given.columns(), PREFER);
        CleanedCorpus cleaned = pipeline.options().isGiven(KEPT) ? new CleanedCorpus(pipeline, reader) : null;
        Input input = cleaned == null ? reader.documents(pipeline.get(INPUT), Side.INPUT) : cleaned.input();
        Preference preference = given == null ? null : given.typedBy(input, reader.id());
        SortedDocuments documents = pipeline.sort(
                against == null || storedRun != null
                        ? input
                        : input.and(pipeline.againstReader().documents(against, Side.CORPUS)));
        if (against == null) {
            DuplicatesChecks.checkSeveralDocuments(documents);
        }
        double pairs = pipeline.method().hasHashes() ? 0 : Workload.pairsOf(documents.count());
        Corpus analyzed = pipeline.analyze(documents, new Workload(pairs, 0));
        WeightedCorpus corpus = storedRun == null ? pipeline.weigh(analyzed) : storedRun.weighWith(analyzed);
        Threshold threshold = storedRun == null ? pipeline.get(MIN_SCORE) : chooseThreshold(storedRun);
        JavaRDD<DuplicateGroups> groups = against == null
                ? DuplicateGroups.find(pipeline, corpus, pipeline.get(MIN_SCORE), preference)
                : new CopiesAcross(pipeline, corpus).find(threshold);

        List<Totals> totals = Rdds.collect(Rdds.zip(
                groups,
                corpus.corpus().parts(),
                (own, part) -> new Totals(
                        own.representatives().size(),
                        part.documents(Side.INPUT)
                                .filter(at -> own.canGo(part, at))
                                .count())));
        long rows = totals.stream().mapToLong(Totals::rows).sum();
        long canGo = totals.stream().mapToLong(Totals::canGo).sum();
        long all = corpus.counts().documents(Side.INPUT);
        String share = Plural.share(canGo, all, "document");
        String answer = against == null
                ? Plural.of(rows - canGo, "group") + "; " + share + " can go."
                : share + " can go, as copies of one in " + against + ".";
        ResultBuilder result = new ResultBuilder(pipeline, corpus, table(corpus, groups, rows))
                .answering(answer, () -> GroupsPage.of(pipeline, corpus, groups, documents))
                .withCounts(
                        against == null
                                ? new TreeMap<>(Map.of("groups", rows - canGo, "copies", canGo))
                                : Map.of("copies", canGo))
                .withNotes(storedRun == null ? List.of() : storedRun.describeSearch(corpus))
                .withNotes(threshold == null ? List.of(ONLY_IDENTICAL_NOTE) : List.of())
                .withNotes(LargeGroups.computeNotes(
                        corpus.corpus().parts(), groups, canGo, !pipeline.get(OutputOptions.NO_SNIPPETS)));
        return cleaned == null ? result : cleaned.addTo(result, groups, all - canGo);
    }

    /** Null if no score under the run's method is known to prove a copy, so that only identical texts count. */
    private static @Nullable Threshold chooseThreshold(StoredRun run) {
        Method method = run.pipeline().method();
        Manifest manifest = run.result().manifest();
        if (run.pipeline().options().isGiven(MIN_SCORE)) {
            return run.pipeline().get(MIN_SCORE);
        }
        if (manifest.command().equals(NAME)) {
            return Threshold.of(
                    Double.parseDouble(requireNonNull(manifest.options().get(MIN_SCORE.name()))));
        }
        boolean comparesShingles =
                method.comparesSets() && method.analysis().kinds().stream().allMatch(TermKind::isShingles);
        return comparesShingles ? run.pipeline().get(MIN_SCORE) : null;
    }

    private static ResultTable table(WeightedCorpus corpus, JavaRDD<DuplicateGroups> groups, long size) {
        List<Column> first = Column.concat(Column.texts("id", "representative"), Column.scores(List.of("score")));
        List<Column> last = List.of(Column.ofBooleans("identical"));
        List<Column> kept =
                Column.carried(PairRows.keptColumns(corpus, "*", "representative_*"), Column.concat(first, last));
        int keptOfEach = kept.size() / 2;
        JavaRDD<Strip> members = Rdds.zip(groups, corpus.corpus().parts(), DuplicateGroups::toStrip);
        JavaRDD<Rows> rows =
                DocumentPairs.of(members, corpus.corpus()).map(some -> sink -> write(some, keptOfEach, sink));
        return new ResultTable(Column.concat(first, kept, last), rows, size);
    }

    private static void write(DocumentPairs members, int kept, RowSink sink) {
        for (int row = 0; row < members.owners().size(); row++) {
            sink.text(members.owners().id(row));
            sink.text(members.partners().id(row));
            sink.score(members.pairs().scores()[0][row]);
            members.owners().cells(row).subList(0, kept).forEach(sink::text);
            members.partners().cells(row).subList(0, kept).forEach(sink::text);
            sink.text(Boolean.toString(members.pairs().scores()[1][row] == 1));
            sink.endRow();
        }
    }
}
