package dev.docsim.nightly;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.docsim.analyzer.Analyzer;
import dev.docsim.corpus.AnalysisCache;
import dev.docsim.corpus.AnalysisConfig;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.Fingerprint;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Storage;
import dev.docsim.incremental.IncrementalJoin;
import dev.docsim.input.file.Side;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Joiner;
import dev.docsim.method.MethodOptions;
import dev.docsim.nightly.InputInventory.Changes;
import dev.docsim.nightly.RunFolders.Run;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.Options;
import dev.docsim.output.Manifest;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.PipelineHooks;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.Workload;
import dev.docsim.state.StateFiles;
import dev.docsim.state.StoredCorpus;
import dev.docsim.state.StoredTerms;
import dev.docsim.vector.WeightedCorpus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compares a run with the job's last one while the pipeline runs. It offers the stored terms, stops a run that would
 * publish the same result again, counts what has changed, and applies the guards.
 */
final class RunComparison implements PipelineHooks {
    /** In a manifest's {@code state}, the key of the {@link AnalysisConfig#termsFingerprint}. */
    private static final String TERMS_FINGERPRINT = "terms";

    private final Engine engine;
    private final RunFolders runs;
    private final Optional<Run> last;
    private final FeedGuards guards;
    private final boolean force;
    private final String command;
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private @Nullable RunState state;
    private String vectorsFingerprint = "";
    private Changes changes = new Changes(0, 0, 0);

    RunComparison(Engine engine, RunFolders runs, FeedGuards guards, boolean force, String command) throws IOException {
        this.engine = engine;
        this.runs = runs;
        this.last = runs.newest();
        this.guards = guards;
        this.force = force;
        this.command = command;
    }

    @Override
    public @Nullable AnalysisCache beforeAnalysis(
            Pipeline pipeline, SortedDocuments documents, Workload workload, AnalysisConfig config) {
        return last.filter(run ->
                        config.fingerprint().equals(run.manifest().state().get("analysis")))
                .<AnalysisCache>map(run -> new StoredTerms(
                        run.openState(engine.storage()), StateFiles.count(run.manifest(), StateFiles.Kind.TERMS)))
                .orElse(null);
    }

    @Override
    public void afterAnalysis(Pipeline pipeline, Corpus corpus, AnalysisConfig config) {
        InputInventory inventory = pipeline.time("compare", () -> InputInventory.of(corpus));
        Map<String, String> fingerprints = Map.of(
                "analysis",
                config.fingerprint(),
                "input",
                inventory.fingerprint(),
                TERMS_FINGERPRINT,
                config.termsFingerprint(),
                StoredCorpus.ANALYZER_VERSION,
                Integer.toString(Analyzer.VERSION));
        vectorsFingerprint = fingerprintVectors(pipeline.options(), config);
        state = new RunState(corpus, inventory, fingerprints, null, null);
        if (!force && last.isPresent() && pipeline.time("compare", () -> isUpToDate(last.get(), pipeline))) {
            throw new StopRun("Input and options are unchanged, so nothing was joined. The result is still "
                    + Storage.display(last.get().folder()) + ".");
        }
        InputSize size =
                InputSize.of(corpus.counts()::documents, corpus.counts().documents());
        Optional<Run> comparable =
                last.filter(run -> InputSize.of(run.manifest()).isComparable(size));
        if (last.isPresent() && comparable.isEmpty()) {
            notes.add("The last run did not count its input in the same units, so the guards start from this run.");
        }
        Changes allNew = new Changes(size.records(), 0, 0);
        changes = pipeline.time(
                "compare", () -> comparable.isEmpty() ? allNew : changes(comparable.get(), inventory, size.records()));
        comparable.ifPresent(run -> {
            guards.checkMissing(InputSize.of(run.manifest()), size, changes.removed());
            guards.checkDegraded(run.manifest(), size.texts(), inventory.degraded());
        });
        counts.putAll(size.counts());
        counts.put("added", changes.added());
        counts.put("changed", changes.changed());
        counts.put("removed", changes.removed());
        counts.put(FeedGuards.DEGRADED, inventory.degraded());
    }

    @Override
    public JoinResult join(Joiner joiner, JoinRequest request, WeightedCorpus corpus) {
        String terms = state().fingerprints().get(TERMS_FINGERPRINT);
        StateFiles files = last.filter(
                        run -> Objects.equals(terms, run.manifest().state().get(TERMS_FINGERPRINT)))
                .map(run -> run.openState(engine.storage()))
                .orElse(null);
        IncrementalJoin.Outcome outcome =
                new IncrementalJoin(engine, joiner, corpus, files).run(request, vectorsFingerprint);
        state = state().withJoin(outcome.state(), request);
        counts.put("proven", outcome.proven());
        counts.put("rejoined", corpus.counts().documents(Side.INPUT) - outcome.proven());
        return outcome.result();
    }

    private static String fingerprintVectors(Options options, AnalysisConfig config) {
        Fingerprint fingerprint =
                new Fingerprint().add("terms", config.termsFingerprint()).add("embeddings", config.embeddings());
        MethodOptions.ALL.stream()
                .filter(option ->
                        option.group() == OptionGroup.WEIGHTS || option.equals(MethodOptions.EMBEDDING_WEIGHT))
                .forEach(option -> fingerprint.add(option.name(), requireNonNullElse(options.text(option), "")));
        return fingerprint.toHex();
    }

    private boolean isUpToDate(Run run, Pipeline pipeline) throws IOException {
        Manifest manifest = run.manifest();
        // How a path is spelled depends on where the run starts, and the fingerprints cover what is there.
        Map<String, String> before = new HashMap<>(manifest.options());
        Map<String, String> now = new HashMap<>(pipeline.recordedOptions());
        pipeline.options().inputPaths().keySet().forEach(path -> {
            before.replace(path, "");
            now.replace(path, "");
        });
        return pipeline.isDeterministic()
                && manifest.writtenByThisRelease()
                && manifest.command().equals(command)
                && manifest.state()
                        .entrySet()
                        .containsAll(state().fingerprints().entrySet())
                && before.equals(now)
                && runs.isIntact(run);
    }

    private Changes changes(Run run, InputInventory inventory, long records) {
        Optional<Changes> exact = inventory.changesSince(engine, run);
        if (exact.isPresent()) {
            return exact.get();
        }
        notes.add("The last run's inventory could not be read, so only the net change is known.");
        long growth = records - InputSize.of(run.manifest()).records();
        return new Changes(Math.max(0, growth), 0, Math.max(0, -growth));
    }

    Optional<Run> last() {
        return last;
    }

    RunState state() {
        return requireNonNull(state, "the command has not analyzed its input");
    }

    /** Adds the changes, and any notes on the comparison. So many earlier runs are kept. */
    ResultBuilder addFindings(ResultBuilder answer, int keep) throws IOException {
        List<Run> kept = runs.newest(keep);
        return answer.withCounts(counts)
                .withNotes(notes)
                .withPageFact("night", () -> NightFacts.of(engine, state().corpus(), changes, kept));
    }
}
