package dev.docsim.ml;

import dev.docsim.UserError;
import dev.docsim.command.Commands;
import dev.docsim.engine.BackgroundWork;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Engine;
import dev.docsim.engine.SparkOptions;
import dev.docsim.engine.StageTimer;
import dev.docsim.input.file.InputSettings;
import dev.docsim.method.Method;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.output.Destination;
import dev.docsim.output.OutputOptions;
import dev.docsim.output.Summary;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.PipelineHooks;
import dev.docsim.result.Result;
import dev.docsim.result.ResultTable;
import dev.docsim.result.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.Dataset;

/** One command with a caller's options, on the caller's Spark context. */
final class Call {
    private static final String JOB_DESCRIPTION = "spark.job.description";

    private final Command command;
    private final Spelling spelling;
    private final Map<String, String> texts = new HashMap<>();

    /** Each Dataset's location, which is also its name in messages. */
    private final IdentityHashMap<Dataset<?>, String> datasets = new IdentityHashMap<>();

    Call(String name, Map<String, ?> options, Spelling style) {
        command = Commands.ALL.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UserError("There is no command '" + name + "'."));
        spelling = style.asIn(options.keySet());
        List<Option<?>> known = options(command);
        // In a fixed order, so that a Dataset that is given twice always gets the same name.
        new TreeMap<>(options).descendingMap().forEach((written, value) -> {
            Option<?> option = Options.find(known, Spelling.nameOf(written))
                    .orElseThrow(() -> new UserError(name + " has no option " + written + ". Did you mean "
                            + Options.nearest(
                                    written,
                                    known.stream()
                                            .map(each -> style.of(each.name()))
                                            .toList()) + "?"));
            if (value != null) {
                texts.put(option.name(), text(option, value));
            }
        });
        known.stream()
                .filter(option -> option.is(Option.Trait.REQUIRED) && !texts.containsKey(option.name()))
                .forEach(option -> {
                    throw new UserError(name + " needs the option " + spelling.of(option.name()) + ". "
                            + spelling.inText(option.help()));
                });
    }

    /** A call takes all of a command's options but those that start Spark. */
    static List<Option<?>> options(Command command) {
        List<Option<?>> ofSession = List.of(SparkOptions.MASTER, SparkOptions.CONF, SparkOptions.VERBOSE);
        return command.options().stream()
                .filter(option -> !ofSession.contains(option))
                .toList();
    }

    private String text(Option<?> option, Object value) {
        if (value instanceof Dataset<?> dataset) {
            if (!option.is(Option.Trait.INPUT_PATH) || !option.type().choices().isEmpty()) {
                throw new UserError(
                        spelling.of(option.name()) + " cannot be a Dataset. " + spelling.inText(option.help()));
            }
            return datasets.computeIfAbsent(dataset, first -> "<" + option.name() + ">");
        }
        Collection<?> items = value instanceof Object[] array
                ? List.of(array)
                : value instanceof Collection<?> several ? several : List.of(value);
        return option.type().join(items.stream().map(Object::toString).toList());
    }

    /** Relative local paths are resolved against {@code workingDirectory}, which is absolute. */
    Outcome run(String workingDirectory) {
        return spelling.inErrorsOf(() -> {
            Options options = command.configure(Options.of(command.options(), texts));
            // Called for its checks.
            InputSettings.of(options);
            BackgroundWork.run(Method.of(options, stopList -> List.of())::preload);
            if (SparkEnv.get() == null) {
                throw new UserError("No Spark session is running. Start one first.");
            }
            Engine engine = Engine.start(Map.of(), new StageTimer());
            engine.setWorkingDirectory(workingDirectory);
            datasets.forEach((dataset, location) -> engine.tables().add(location, dataset));
            String description = engine.spark().getLocalProperty(JOB_DESCRIPTION);
            try {
                return CachedRdd.releasingAfter(() -> run(engine, options));
            } finally {
                engine.spark().setLocalProperty(JOB_DESCRIPTION, description);
            }
        });
    }

    private Outcome run(Engine engine, Options options) {
        try {
            String location = OutputOptions.location(options);
            Destination destination = location == null
                    ? unused -> new Destination.Published("", 0)
                    : Destination.at(engine, location, options);
            Result result = command.run(new Pipeline(engine, options, PipelineHooks.NONE))
                    .toResult(command);
            CachedRdd<Rows> rows = CachedRdd.now(result.table().batches());
            ResultTable table = new ResultTable(
                    result.table().columns(), rows.rdd(), result.table().size());
            String summary = Summary.of(result, result.publishWith(destination::publish), engine.stages());
            return new Outcome(engine, table, rows.keep()::release, result.counts(), spelling.inText(summary));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
