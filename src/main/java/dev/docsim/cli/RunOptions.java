package dev.docsim.cli;

import static dev.docsim.option.Option.Trait.POSITIONAL;
import static dev.docsim.option.Option.Trait.SHORT_NAME;
import static dev.docsim.option.OptionGroup.COMMAND;

import dev.docsim.engine.SparkOptions;
import dev.docsim.engine.Storage;
import dev.docsim.nightly.JobFile;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import java.util.List;
import java.util.Map;

/** The arguments of {@code docsim run}. */
public final class RunOptions {
    public static final Option<String> JOB_FILE = Option.of(COMMAND, "job-file", ValueType.TEXT, POSITIONAL)
            .help("JOB_FILE", "HOCON with command, input, output, and any of the command's options.");

    public static final Option<String> OUTPUT =
            Option.of(COMMAND, "output", ValueType.TEXT, SHORT_NAME).help("DIR", "In place of the job's output.");

    public static final Option<Boolean> DRY_RUN = Option.flag(COMMAND, "dry-run")
            .help("Check the job and read its input, and print the estimated time and size.");

    public static final Option<Boolean> FORCE = Option.flag(COMMAND, "force")
            .help("Publish even if nothing has changed, or the input looks like a broken feed.");

    static final List<Option<?>> ALL = Option.declaredIn(RunOptions.class, SparkOptions.class);

    private RunOptions() {}

    /** The job's options, overridden by the command line's. Read without Spark, which the job may configure. */
    static Options readJob(Options arguments) {
        Map<String, String> overrides = arguments.given(Option.declaredIn(SparkOptions.class));
        overrides.putAll(arguments.given(List.of(OUTPUT)));
        return JobFile.read(Storage.withoutSpark(SparkOptions.settings(arguments)), arguments.get(JOB_FILE), overrides);
    }
}
