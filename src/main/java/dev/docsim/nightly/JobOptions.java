package dev.docsim.nightly;

import static dev.docsim.option.Option.Trait.OPERATIONAL;

import dev.docsim.command.Commands;
import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.ValueType;
import dev.docsim.pipeline.Command;

/** The keys of a job file that are not its command's options. */
public final class JobOptions {
    public static final Option<Command> COMMAND = Option.of(
                    OptionGroup.COMMAND, "command", ValueType.oneOf(Commands.ALL, Command::name), OPERATIONAL)
            .help("NAME", "The command to run.");

    public static final Option<Integer> KEEP = Option.of(OptionGroup.COMMAND, "keep", ValueType.integer(1), OPERATIONAL)
            .byDefault("7")
            .help("N", "Earlier runs that stay beside the newest. One always does, so that its readers can finish.");

    public static final Option<Boolean> ALLOW_MISSING = Option.flag(OptionGroup.COMMAND, "allow-missing", OPERATIONAL)
            .help("Publish even if half of the documents are gone.");

    public static final Option<Boolean> ALLOW_DEGRADED = Option.flag(OptionGroup.COMMAND, "allow-degraded", OPERATIONAL)
            .help("Publish even if the share of empty or identical texts has jumped.");

    private JobOptions() {}
}
