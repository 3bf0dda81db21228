package dev.docsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.engine.BackgroundWork;
import dev.docsim.engine.Engine;
import dev.docsim.engine.SparkOptions;
import dev.docsim.engine.StageTimer;
import dev.docsim.input.HeaderCheck;
import dev.docsim.input.file.InputSettings;
import dev.docsim.method.Method;
import dev.docsim.nightly.JobOptions;
import dev.docsim.nightly.ScheduledRun;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.output.Destination;
import dev.docsim.output.OutputOptions;
import dev.docsim.output.StandardOutput;
import dev.docsim.output.Summary;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.PipelineHooks;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.result.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The one entry point: of the launcher, the release archive and spark-submit. */
public final class Main {
    private final Console console;
    private boolean verbose;
    private Map<String, String> sparkSettings = Map.of();

    /** What is done once Spark runs. It returns the closing summary. */
    private interface Work {
        String run(Engine engine, Options configured) throws IOException;
    }

    private Main(Console console) {
        this.console = console;
    }

    public static void main(String[] arguments) {
        int status = run(Console.system(), arguments);
        // Cluster managers take an exit for a failure, even with status 0.
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Runs a command, and returns its exit status. */
    public static int run(Console console, String... arguments) {
        Main main = new Main(console);
        try {
            CommandLine commandLine = Arguments.commandLine().setOut(new PrintWriter(console.out(), true, UTF_8));
            ParseResult parsed = commandLine.parseArgs(arguments.length == 0 ? new String[] {"--help"} : arguments);
            if (CommandLine.executeHelpRequest(parsed) == null) {
                main.execute(parsed.subcommand(), commandLine);
            }
            return 0;
        } catch (Exception | Error e) {
            return new Failures(console, main.verbose, main.sparkSettings).report(e);
        }
    }

    private void execute(@Nullable ParseResult parsed, CommandLine root) throws IOException {
        if (parsed == null) {
            throw new ParameterException(root, "Name a command");
        }
        verbose = parsed.hasMatchedOption(SparkOptions.VERBOSE.name());
        Options given = Arguments.options(parsed);
        if (parsed.commandSpec().userObject() instanceof Command command) {
            withSpark(command, given, (engine, options) -> runOnce(engine, command, options));
        } else if (parsed.commandSpec().name().equals(Arguments.RUN)) {
            SparkLog.configure(verbose);
            Options job = RunOptions.readJob(given);
            withSpark(job.get(JobOptions.COMMAND), job, (engine, options) -> runJob(engine, options, given));
        } else if (parsed.commandSpec().name().equals(Arguments.SHOW)) {
            SparkLog.configure(verbose);
            Show.run(console, given);
        } else {
            root.getOut().println(AutoComplete.bash(root.getCommandName(), root));
        }
    }

    /** A mistake in the options or in a column's name shows before Spark starts, and the models load while it does. */
    private void withSpark(Command command, Options given, Work work) throws IOException {
        StageTimer stages = new StageTimer();
        Options options = command.configure(given);
        InputSettings settings = InputSettings.of(options);
        BackgroundWork.run(Method.of(options, stopList -> List.of())::preload);
        verbose = options.get(SparkOptions.VERBOSE);
        sparkSettings = SparkOptions.settings(options);
        SparkLog.configure(verbose);
        for (Option<?> option : command.options()) {
            String location = options.text(option);
            if (option.name().equals(CommandOptions.INPUT.name()) && location != null) {
                boolean documents = !option.is(Option.Trait.MAY_HOLD_PAIRS);
                HeaderCheck.run(sparkSettings, location, settings, documents);
            }
        }
        try (Engine engine = Engine.start(options, stages);
                Progress progress = Progress.watch(engine, console)) {
            engine.onNotice(progress::say);
            progress.say(work.run(engine, options));
        }
    }

    private String runOnce(Engine engine, Command command, Options options) throws IOException {
        String location = OutputOptions.location(options);
        Destination destination = location == null
                ? new StandardOutput(console.out(), console.outTerminal(), options.getOrNull(OutputOptions.FORMAT))
                : Destination.at(engine, location, options);
        ResultBuilder answer = command.run(new Pipeline(engine, options, PipelineHooks.NONE));
        boolean writesNoFile = location == null
                && command.options().stream()
                        .noneMatch(option -> option.is(Option.Trait.OUTPUT_PATH)
                                && !option.equals(OutputOptions.OUTPUT)
                                && options.isGiven(option));
        Result result = (writesNoFile ? answer.ignoring(OutputOptions.OVERWRITE) : answer).toResult(command);
        Destination.Published published = result.publishWith(destination::publish);
        Submission.record(engine, location);
        return Summary.of(result, published, engine.stages());
    }

    private String runJob(Engine engine, Options job, Options arguments) throws IOException {
        ScheduledRun run = new ScheduledRun(engine, job, arguments.get(RunOptions.FORCE));
        if (arguments.get(RunOptions.DRY_RUN)) {
            console.out().write(run.dryRun().getBytes(UTF_8));
            return "";
        }
        ScheduledRun.Outcome outcome = run.run();
        Submission.record(engine, job.get(OutputOptions.OUTPUT));
        return outcome.summary(engine.stages());
    }
}
