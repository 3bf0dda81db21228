package dev.docsim.pipeline;

import dev.docsim.UserError;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.corpus.AnalysisCache;
import dev.docsim.corpus.AnalysisConfig;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.DocumentSort;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.embedding.EmbeddingModel;
import dev.docsim.embedding.ModelChoice;
import dev.docsim.engine.Engine;
import dev.docsim.engine.SparkOptions;
import dev.docsim.engine.StageTimer;
import dev.docsim.input.Input;
import dev.docsim.input.InputReader;
import dev.docsim.input.document.ModelLoader;
import dev.docsim.input.document.SmallFiles;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Joiner;
import dev.docsim.measure.Threshold;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.method.Method;
import dev.docsim.method.MethodOptions;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.output.OutputOptions;
import dev.docsim.output.format.Format;
import dev.docsim.report.Extent;
import dev.docsim.vector.WeightedCorpus;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The stages of one run, under its options: read, sort, analyze, count, weigh and join. A command calls those it needs.
 */
public final class Pipeline {

    private final Engine engine;
    private final Options options;
    private final PipelineHooks hooks;
    private final Method method;
    private final InputReader reader;
    private final Set<String> kernels = new TreeSet<>();
    private boolean deterministic = true;
    private @Nullable EmbeddingModel model;

    /** The options must have been through the command's {@link Command#configure}. */
    public Pipeline(Engine engine, Options options, PipelineHooks hooks) {
        this(engine, options, hooks, methodOf(engine, options).withoutTermTexts());
    }

    private static Method methodOf(Engine engine, Options options) {
        return Method.of(options, file -> SmallFiles.stopWords(engine.storage(), file));
    }

    private Pipeline(Engine engine, Options options, PipelineHooks hooks, Method method) {
        this.engine = engine;
        this.options = options;
        this.hooks = hooks;
        this.method = method;
        reader = new InputReader(
                engine, InputSettings.of(options).withTitles(hasReport() && !get(OutputOptions.NO_SNIPPETS)));
    }

    /** A new pipeline for the same run, for a method that depends on what the input holds, or is a stored run's. */
    public Pipeline with(Options newOptions, Method newMethod) {
        return new Pipeline(engine, newOptions, hooks, newMethod);
    }

    /** A new pipeline for the same run, for a command that shows terms, and so cannot do with their hashes. */
    public Pipeline withTermTexts() {
        return new Pipeline(engine, options, hooks, methodOf(engine, options));
    }

    /** Reads the command's first argument as documents, and sorts them. */
    public SortedDocuments readInput() {
        return sort(reader.documents(get(CommandOptions.INPUT), Side.INPUT));
    }

    /** Reads the command's first argument and {@code --against} as documents, and sorts them. */
    public SortedDocuments readWith(String against) {
        Input input = reader.documents(get(CommandOptions.INPUT), Side.INPUT);
        return sort(
                input.and(againstReader().documents(against, Side.CORPUS), CommandOptions.sharesIds(this, against)));
    }

    public SortedDocuments sort(Input input) {
        input.summary().checkKept();
        Integer partitionBytes = options.getOrNull(SparkOptions.PARTITION_BYTES);
        return time("read", () -> DocumentSort.sort(input, reader.settings(), partitionBytes));
    }

    /** The {@code workload} is what the command will do afterwards, so that a dry run can stop here and describe it. */
    public Corpus analyze(SortedDocuments documents, Workload workload) {
        return analyze(documents, workload, method.analysis(), method.embedding(), false);
    }

    /** With {@code countStopWords}, the corpus can be {@link Corpus#filtered filtered} with or without them later. */
    public Corpus analyze(
            SortedDocuments documents,
            Workload workload,
            AnalyzerSettings settings,
            @Nullable EmbeddingBlend embedding,
            boolean countStopWords) {
        Optional.ofNullable(OutputOptions.location(options))
                .flatMap(Format::ofFile)
                .ifPresent(format -> format.checkRows(workload.rows(), "Write CSV or Parquet, or ask for fewer rows."));
        String embeddings = embedding == null ? "" : AnalysisConfig.GIVEN;
        if (embedding != null && embedding.model() != null) {
            model = load(embedding.model());
            embeddings = model.digest();
        }
        AnalysisConfig config = new AnalysisConfig(
                settings,
                reader.settings().encoding(),
                method.weighting().needsDegrees(),
                countStopWords,
                !get(OutputOptions.NO_SNIPPETS),
                method.ranksByContainment(),
                embeddings);
        AnalysisCache cache = hooks.beforeAnalysis(this, documents, workload, config);
        Corpus corpus = time(
                "analyze",
                () -> Corpus.analyze(documents, config, model == null ? null : engine.broadcast(model), cache));
        corpus.counts().failures().check(reader.settings());
        hooks.afterAnalysis(this, corpus, config);
        workload.warmUpKernel(embedding != null || method.lsa() != null);
        return corpus;
    }

    private EmbeddingModel load(ModelChoice choice) {
        return time("model", () -> ModelLoader.load(engine.storage(), choice, engine::notice));
    }

    /** The vectors that the method compares, with all their segments. */
    public WeightedCorpus weigh(Corpus corpus) {
        return weighTerms(corpus).blended(engine);
    }

    /** The vectors of term weights alone. */
    public WeightedCorpus weighTerms(Corpus corpus) {
        checkHasTerms(corpus);
        return WeightedCorpus.of(engine, corpus, method);
    }

    void checkHasTerms(Corpus corpus) {
        Map<Side, String> locations = corpus.input().locations();
        locations.forEach((side, location) -> {
            if (corpus.counts().documents(side) == 0) {
                throw new UserError(location + ": no document was found. For a table, name its --input-format.");
            }
        });
        // Scans have no terms, but can be copies by their bytes.
        boolean mayHaveCopies = method.hasHashes() && corpus.counts().hasCopyEvidence();
        if (corpus.counts().count(ReadStatus.OK) == 0 && !mayHaveCopies) {
            throw new UserError(String.join(" and ", locations.values()) + ": no document has a term. "
                    + "Check --text-column, --terms and --language, or try --stop-words none.");
        }
    }

    public JoinResult join(JoinRequest request) {
        return join(joiner -> joiner.run(request));
    }

    /** Runs the one join that the command's rows come from. A job keeps its lists, so that its next run does less. */
    public JoinResult joinForResult(JoinRequest request, WeightedCorpus corpus) {
        return join(joiner -> hooks.join(joiner, request, corpus));
    }

    private JoinResult join(Function<Joiner, JoinResult> run) {
        Joiner joiner = new Joiner(
                options.getOrElse(SparkOptions.BLOCK_SIZE, 0),
                rows -> checkFits(new Workload(0, rows), "Raise --min-score, or use neighbors."));
        JoinResult result = time("join", () -> run.apply(joiner));
        kernels.addAll(result.kernel());
        return result;
    }

    /** Refuses work whose result could not fit, and otherwise returns it. */
    public Workload checkFits(Workload workload, String remedy) {
        workload.checkFits(engine.spark().sc(), method.columns().size(), remedy);
        return workload;
    }

    /**
     * Like {@link #checkFits}, for full lists. With a threshold or strata, their rows are only an upper bound, and so
     * are left out. */
    public Workload checkTopK(Workload workload, Threshold threshold) {
        checkFits(workload, "Lower --top-k.");
        return threshold.equals(Threshold.ABOVE_ZERO) && !options.isGiven(SideOptions.SAME)
                ? workload
                : new Workload(workload.pairs(), 0);
    }

    /** Runs a stage, under its name in the progress and the manifest. */
    public <T> T time(String stage, StageTimer.Work<T> work) {
        return engine.stages().time(stage, work);
    }

    /**
     * Marks the run as one whose result depends on more than its input, such as the date. Call it before the analysis.
     */
    public void dependOnMoreThanInput() {
        deterministic = false;
    }

    /** Whether the result goes to a folder with a report. */
    public boolean hasReport() {
        return OutputOptions.isFolder(options) && options.getOrNull(OutputOptions.REPORT) != Extent.NONE;
    }

    public boolean isDeterministic() {
        return deterministic;
    }

    /** Which inner loops the joins have used: {@code vector}, {@code scalar}, both, or {@code none}. */
    String kernel() {
        return kernels.isEmpty() ? "none" : String.join("+", kernels);
    }

    public <T> T get(Option<T> option) {
        return options.get(option);
    }

    /**
     * Every option that can change the result, by name. Once it is loaded, the model has its full name and its
     * revision.
     */
    public Map<String, String> recordedOptions() {
        Map<String, String> recorded = options.recorded();
        if (model != null) {
            recorded.put(MethodOptions.MODEL.name(), model.name());
            recorded.put(MethodOptions.MODEL_REVISION.name(), model.revision());
        }
        return recorded;
    }

    /** Null unless the analysis has used one. */
    @Nullable
    EmbeddingModel model() {
        return model;
    }

    public Options options() {
        return options;
    }

    public Engine engine() {
        return engine;
    }

    public Method method() {
        return method;
    }

    public InputReader reader() {
        return reader;
    }

    /** The reader for {@code --against}, whose columns may have other names. */
    public InputReader againstReader() {
        return reader.with(reader.columns().forAgainst(options));
    }
}
