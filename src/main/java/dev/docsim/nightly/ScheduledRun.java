package dev.docsim.nightly;

import dev.docsim.engine.Engine;
import dev.docsim.engine.StageTimer;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.InputPaths;
import dev.docsim.option.Options;
import dev.docsim.output.Destination;
import dev.docsim.output.OutputChecks;
import dev.docsim.output.OutputOptions;
import dev.docsim.output.ResultFolder;
import dev.docsim.output.Summary;
import dev.docsim.output.format.Format;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.result.Result;
import dev.docsim.state.StateFiles;
import dev.docsim.vector.WeightedCorpus;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One run of a job: its command on the usual pipeline, published as a dated folder beside the earlier ones. */
public final class ScheduledRun {
    private final Engine engine;
    private final Command command;
    private final Options options;
    private final boolean force;
    private final FeedGuards guards;
    private final RunFolders runs;

    /**
     * How a run ended.
     *
     * @param result null if nothing had changed
     * @param published names the run folder that is current
     * @param notes for the summary
     */
    public record Outcome(@Nullable Result result, Destination.Published published, List<String> notes) {
        public String summary(StageTimer stages) {
            List<String> lines = new ArrayList<>(notes);
            if (result != null) {
                Map<String, Long> counts = result.counts();
                lines.add(Stream.of("added", "changed", "removed", "analyzed")
                        .map(key -> String.format(Locale.ROOT, "%,d %s", counts.get(key), key))
                        .collect(Collectors.joining(
                                ", ", counts.containsKey("pairs") ? "Pairs: " : "Documents: ", ".")));
                lines.add(Summary.of(result, published, stages));
            }
            return String.join("\n", lines);
        }
    }

    /** With {@code force}, it publishes even if nothing has changed or a guard objects. */
    public ScheduledRun(Engine engine, Options options, boolean force) throws IOException {
        this.engine = engine;
        // A file that the command writes beside its result is the job's own, to be replaced every night.
        this.options = options.with(Map.of(OutputOptions.OVERWRITE.name(), "true"));
        this.force = force;
        command = options.get(JobOptions.COMMAND);
        guards = new FeedGuards(
                force || options.get(JobOptions.ALLOW_MISSING), force || options.get(JobOptions.ALLOW_DEGRADED));
        String output = options.get(OutputOptions.OUTPUT);
        OutputChecks.checkNoOverlap(
                engine.storage(), OutputOptions.OUTPUT, output, InputPaths.listForOutput(engine, options, output));
        OutputChecks.checkFolderName(engine.storage(), output, "A job writes a folder of dated runs: name a folder.");
        runs = new RunFolders(engine.storage(), engine.storage().locate(output));
    }

    public Outcome run() throws IOException {
        Instant start = Instant.now();
        // Prune first, since the leftovers of a killed run may be filling the disk.
        prune();
        RunComparison comparison = new RunComparison(engine, runs, guards, force, command.name());
        ResultBuilder answer;
        try {
            answer = comparison.addFindings(
                    command.run(new Pipeline(engine, options, comparison)), options.get(JobOptions.KEEP));
        } catch (StopRun upToDate) {
            runs.repairLatest();
            Stream<String> notes = Stream.concat(prune().stream(), Stream.ofNullable(upToDate.getMessage()));
            return new Outcome(null, new Destination.Published("", 0), notes.toList());
        }
        Path folder = runs.nextFolder(start, comparison.last());
        Result result = answer.toResult(command);
        long escapedFormulaCells =
                result.publishWith(tables -> publish(folder, tables, comparison.state(), answer.corpus()));
        return new Outcome(result, new Destination.Published(Storage.display(folder), escapedFormulaCells), prune());
    }

    /** Checks what can be checked without analyzing, and describes the run. */
    public String dryRun() throws IOException {
        try {
            command.run(new Pipeline(engine, options, new DryRun(runs.newest().map(RunFolders.Run::manifest), guards)));
        } catch (StopRun described) {
            return String.valueOf(described.getMessage());
        }
        throw new IllegalStateException(command.name() + " analyzed nothing");
    }

    /** Returns how many cells were escaped so that a spreadsheet does not run them as formulas. */
    private long publish(Path folder, Result result, RunState state, WeightedCorpus corpus) throws IOException {
        runs.begin(folder);
        ResultFolder written = new ResultFolder(engine, folder);
        StateFiles files = StateFiles.ofNewRun(engine.storage(), folder, folder.getName());
        Map<String, String> manifestState = new HashMap<>(state.fingerprints());
        manifestState.put(StateFiles.RUN_ID, folder.getName());
        // On failure the half-written folder goes at once, since it may be what filled the disk.
        try {
            written.list(engine.stages().time("publish", () -> state.write(files, corpus)));
            written.write(result, options.getOrElse(OutputOptions.FORMAT, Format.PARQUET), manifestState);
        } finally {
            IOUtils.closeQuietly((Closeable) () -> runs.discard(folder));
        }
        runs.finish(folder);
        return written.escapedFormulaCells();
    }

    /** A failure here is only a note: the result is published, and the next run will try again. */
    private List<String> prune() {
        try {
            runs.prune(options.get(JobOptions.KEEP));
            return List.of();
        } catch (IOException e) {
            return List.of("Old runs could not all be removed: " + e.getMessage());
        }
    }
}
