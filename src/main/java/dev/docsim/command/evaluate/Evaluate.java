package dev.docsim.command.evaluate;

import static dev.docsim.option.OptionGroup.COMMAND;

import dev.docsim.UserError;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.command.evaluate.CandidateMethods.Candidate;
import dev.docsim.command.evaluate.Ranking.Evaluated;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.CorpusCounts;
import dev.docsim.corpus.PairCorpus;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Storage;
import dev.docsim.input.Input;
import dev.docsim.input.document.SmallFiles;
import dev.docsim.input.file.InputOptions;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.input.file.TextColumns;
import dev.docsim.meaning.Aggregate;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.method.MethodOptions;
import dev.docsim.method.Presets;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.Workload;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import dev.docsim.vector.WeightedCorpus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Compares methods on labelled data. The texts are analyzed once, for every kind of term that some method needs. */
public final class Evaluate extends Command {
    public static final Option<String> INPUT = CommandOptions.input(
            "LABELLED",
            "Labelled documents, a table with text_a, text_b and label, or with --truth any documents.",
            Option.Trait.MAY_HOLD_PAIRS);

    public static final Option<Boolean> PAIRS = Option.flag(COMMAND, "pairs")
            .help("Read the input as pairs, from the two columns that --text-column names.");

    public static final Option<String> TRAIN = Option.of(COMMAND, "train", ValueType.TEXT, Option.Trait.INPUT_PATH)
            .help("PAIRS", "Choose the threshold between yes and no on these pairs.");

    public static final Option<Integer> SAMPLE = Option.of(COMMAND, "sample", ValueType.integer(1))
            .help(
                    "N",
                    "How many examples to judge by. The default is 2000 documents, or 20000 for pairs and "
                            + "with --truth.");
    public static final Option<String> TRUTH = Option.of(COMMAND, "truth", ValueType.TEXT, Option.Trait.INPUT_PATH)
            .help(
                    "PAIRS",
                    "Judge duplicates, or with --against match, by a table whose first two columns are the ids of "
                            + "true pairs.");
    public static final Option<String> AGAINST = Option.of(COMMAND, "against", ValueType.TEXT, Option.Trait.INPUT_PATH)
            .help("OTHER", "With --truth, the list in which to find the matches.");
    public static final Option<List<String>> SAME = SideOptions.SAME;
    public static final Option<String> AGAINST_ID_COLUMN = SideOptions.AGAINST_ID_COLUMN;
    public static final Option<TextColumns> AGAINST_TEXT_COLUMN = SideOptions.AGAINST_TEXT_COLUMN;

    private static final int DEFAULT_DOCUMENTS = 2000;
    private static final int DEFAULT_PAIRS = 20_000;

    /** Methods that need more word comparisons than this, some seconds of work, are tried only on request. */
    private static final double MAX_COMPARISONS = 2e8;

    public Evaluate() {
        super(
                "evaluate",
                "Which method suits labelled documents, pairs or matches. Method options that you give hold for all.");
    }

    /** Each method is checked once it is known whether the input holds pairs. */
    @Override
    public Options configure(Options given) {
        if (given.isGiven(TRUTH)
                ? given.isGiven(PAIRS) || given.isGiven(TRAIN)
                : given.isGiven(AGAINST) || given.isGiven(SAME)) {
            throw new UserError("--against and --same need --truth, which in turn takes no --pairs and no --train.");
        }
        return Presets.forPairs(given, "documents");
    }

    @Override
    public ResultBuilder run(Pipeline initial) {
        String truth = initial.options().getOrNull(TRUTH);
        boolean pairs = truth == null
                && (initial.get(PAIRS)
                        || initial.options().isGiven(TRAIN)
                        || initial.reader().holdsPairs(initial.get(INPUT)));
        String ofDocuments = truth == null ? "documents" : "records";
        Storage storage = initial.engine().storage();
        List<Candidate> all = CandidateMethods.of(
                pairs ? "sentences" : ofDocuments,
                pairs,
                initial.options(),
                file -> SmallFiles.stopWords(storage, file));
        Pipeline pipeline = initial.with(all.get(0).options(), all.get(0).method());
        EmbeddingBlend embedding = all.stream()
                .map(candidate -> candidate.method().embedding())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        List<List<String>> truthRows = truth == null ? List.of() : TruePairs.read(pipeline, truth);
        if (truth != null) {
            pipeline.dependOnMoreThanInput();
        }
        SortedDocuments documents = pairs ? readPairs(pipeline) : readDocuments(pipeline);
        List<String> notes = new ArrayList<>(pairs ? Presets.notes(pipeline.options()) : List.of());
        List<Candidate> fitting = CandidateMethods.forLength(all, documents.averageBytes(), notes);
        Corpus analyzed = pipeline.analyze(documents, Workload.FEW_ROWS, combinedAnalysis(fitting), embedding, true);
        Corpus allTerms = pairs ? pipeline.time("count", () -> PairCorpus.withDistinctTexts(analyzed)) : analyzed;
        WeightedCorpus first = pipeline.weighTerms(
                pipeline.time("count", () -> allTerms.filtered(pipeline.method().analysis())));

        int sample = pipeline.options().getOrElse(SAMPLE, pairs || truth != null ? DEFAULT_PAIRS : DEFAULT_DOCUMENTS);
        Evaluator evaluator;
        if (truth != null) {
            evaluator = new TruthEvaluator(
                    pipeline, analyzed, TruePairs.of(truthRows, truth, analyzed, pipeline.engine()), sample);
        } else {
            evaluator = pairs ? new PairEvaluator(first, sample) : new DocumentEvaluator(pipeline, first, sample);
        }
        List<Evaluated> ranked = evaluate(
                pipeline.engine(), allTerms, withoutSlow(fitting, first.counts(), sample, notes), evaluator, notes);
        ranked.add(new Evaluated("baseline", evaluator.baseline(), List.of()));
        Ranking ranking = new Ranking(ranked, evaluator.rankingMetric());
        notes.add(evaluator.describe() + " Where intervals overlap, the order may be chance.");
        notes.addAll(ranking.winner());

        Set<Option<?>> unusedByAll = new HashSet<>(MethodOptions.ALL);
        all.forEach(candidate -> unusedByAll.retainAll(candidate.method().unusedOptions(Set.of(MethodOptions.SEED))));
        ResultBuilder answer = new ResultBuilder(pipeline, first, ranking.table(pipeline.engine()))
                .answering(ranking.answer(), () -> ranking.page(evaluator))
                .withNotes(notes)
                .ignoring(InputOptions.KEEP_COLUMNS)
                .using(MethodOptions.ALL.stream()
                        .filter(option -> !unusedByAll.contains(option))
                        .toArray(Option<?>[]::new));
        return pairs ? answer.ignoring(InputOptions.ID_COLUMN) : answer;
    }

    private static SortedDocuments readDocuments(Pipeline pipeline) {
        String against = pipeline.options().getOrNull(AGAINST);
        if (against == null && !pipeline.options().isGiven(TRUTH)) {
            return pipeline.sort(pipeline.reader().allowingUnstableIds().documents(pipeline.get(INPUT), Side.INPUT));
        }
        return against == null ? pipeline.readInput() : pipeline.readWith(against);
    }

    private static SortedDocuments readPairs(Pipeline pipeline) {
        Input tested = pipeline.reader().pairs(pipeline.get(INPUT), Side.INPUT);
        String train = pipeline.options().getOrNull(TRAIN);
        return pipeline.sort(
                train == null ? tested : tested.and(pipeline.reader().pairs(train, Side.TRAINING)));
    }

    /** The analysis from which each candidate's terms can be filtered. */
    private static AnalyzerSettings combinedAnalysis(List<Candidate> candidates) {
        List<AnalyzerSettings> all = candidates.stream()
                .map(candidate -> candidate.method().analysis())
                .toList();
        Stream<TermKind> kinds = all.stream().flatMap(each -> each.kinds().stream());
        Stream<StopWords> lists = all.stream().map(AnalyzerSettings::stopWords).dropWhile(StopWords.NONE::equals);
        return all.get(0)
                .with(kinds.distinct().sorted().toList(), lists.findFirst().orElse(StopWords.NONE));
    }

    private static List<Candidate> withoutSlow(
            List<Candidate> all, CorpusCounts counts, int sample, List<String> notes) {
        double length = (double) counts.size().length() / counts.size().documents();
        boolean askedFor = Stream.of(MethodOptions.MEASURE, MethodOptions.WORD_SIMILARITY)
                .anyMatch(all.get(0).options()::isGiven);
        List<Candidate> quick = all.stream()
                .filter(candidate -> candidate.method().aggregates().stream().noneMatch(Aggregate::isQuadratic))
                .toList();
        if (askedFor
                || quick.size() == all.size()
                || Math.min(counts.documents(Side.INPUT), sample) * length * length <= MAX_COMPARISONS) {
            return all;
        }
        notes.add("Left out the measures that compare each word with each, which are slow on texts "
                + "this long. To include one, name it with --measure.");
        return quick;
    }

    /** Best first. Methods with the same terms are tried together, and one that refuses the data is left out. */
    private static List<Evaluated> evaluate(
            Engine engine, Corpus allTerms, List<Candidate> candidates, Evaluator evaluator, List<String> notes) {
        List<Evaluated> results = new ArrayList<>();
        candidates.stream()
                .collect(Collectors.groupingBy(
                        candidate -> candidate.method().analysis(), LinkedHashMap::new, Collectors.toList()))
                .forEach((terms, group) -> CachedRdd.releasingAfter(() -> {
                    Corpus corpus = engine.stages().time("count", () -> allTerms.filtered(terms));
                    for (Candidate candidate : group) {
                        try {
                            CachedRdd.releasingAfter(() -> results.add(new Evaluated(
                                    candidate.arguments(),
                                    evaluator.metrics(WeightedCorpus.of(engine, corpus, candidate.method())
                                            .blended(engine)),
                                    evaluator.curve())));
                        } catch (Exception e) {
                            // Spark wraps what a task throws.
                            UserError refusal = ExceptionUtils.throwableOfType(e, UserError.class);
                            if (refusal == null || results.isEmpty()) {
                                throw e;
                            }
                            notes.add("Left out " + candidate.arguments() + ": " + refusal.getMessage());
                        }
                    }
                    return results;
                }));
        // The sort is stable, so the default method wins a tie.
        results.sort(Comparator.comparingInt((Evaluated each) ->
                        each.metrics().get(evaluator.rankingMetric()).value())
                .reversed());
        return results;
    }
}
