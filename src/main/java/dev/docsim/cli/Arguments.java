package dev.docsim.cli;

import dev.docsim.Version;
import dev.docsim.command.Commands;
import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import dev.docsim.pipeline.Command;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParseResult;

/** Builds picocli's model of the command line from the declared options, and reads their values back. */
final class Arguments {
    static final String RUN = "run";
    static final String SHOW = "show";
    static final String COMPLETION = "completion";

    private Arguments() {}

    static CommandLine commandLine() {
        CommandSpec root = spec("docsim", "Finds related documents, duplicates and matching texts.", null, List.of());
        root.usageMessage()
                .footer("%nTry: docsim neighbors data-sample/corpus%nFor a command's options: docsim COMMAND --help");
        Commands.ALL.forEach(command -> root.addSubcommand(
                command.name(), spec(command.name(), command.description(), command, command.options())));
        root.addSubcommand(
                RUN, spec(RUN, "The nightly job: a dated result folder, from a job file.", null, RunOptions.ALL));
        root.addSubcommand(
                SHOW,
                spec(
                        SHOW,
                        "The rows of a result folder, or of a job's latest run.",
                        null,
                        Option.declaredIn(Show.class)));
        String completion = "A script for bash and zsh. Load it with: source <(docsim completion)";
        root.addSubcommand(COMPLETION, spec(COMPLETION, completion, null, List.of()));
        return new CommandLine(root).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
    }

    private static CommandSpec spec(
            String name, String description, @Nullable Command command, List<Option<?>> options) {
        CommandSpec spec = CommandSpec.wrapWithoutInspection(command).name(name).version("docsim " + Version.get());
        options.forEach(
                option -> spec.add(argument(option, spec.positionalParameters().size())));
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
        spec.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        spec.usageMessage()
                .description(description)
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(100)
                .sectionMap()
                .put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, Arguments::groupedOptions);
        return spec;
    }

    private static ArgSpec argument(Option<?> option, int position) {
        if (option.is(Option.Trait.POSITIONAL)) {
            boolean several = option.type().shape() == ValueType.Shape.REPEATED;
            return PositionalParamSpec.builder()
                    .index(position + (several ? "..*" : ""))
                    .arity(several ? "0..*" : "1")
                    .required(option.is(Option.Trait.REQUIRED))
                    .type(several ? String[].class : String.class)
                    .paramLabel(option.label())
                    .description(option.description())
                    .userObject(option)
                    .build();
        }
        String[] names = option.is(Option.Trait.SHORT_NAME)
                ? new String[] {"-" + option.name().charAt(0), option.toString()}
                : new String[] {option.toString()};
        boolean flag = option.type().shape() == ValueType.Shape.FLAG;
        return OptionSpec.builder(names)
                .type(flag ? boolean.class : String.class)
                .paramLabel(option.label())
                .description(option.description())
                .completionCandidates(
                        option.type().choices().isEmpty() ? null : option.type().choices())
                .required(option.is(Option.Trait.REQUIRED))
                .hidden(option.is(Option.Trait.HIDDEN))
                .userObject(option)
                .build();
    }

    private static String groupedOptions(Help help) {
        StringBuilder text = new StringBuilder();
        for (OptionGroup group : OptionGroup.values()) {
            List<OptionSpec> members = help.commandSpec().options().stream()
                    .filter(spec -> !spec.hidden() && groupOf(spec) == group)
                    .toList();
            if (!members.isEmpty()) {
                text.append(help.createHeading("%n" + group.heading() + ":%n"))
                        .append(help.optionListExcludingGroups(members));
            }
        }
        return text.toString();
    }

    private static OptionGroup groupOf(OptionSpec spec) {
        return spec.userObject() instanceof Option<?> option ? option.group() : OptionGroup.COMMAND;
    }

    /** The options of the subcommand that was parsed. */
    static Options options(ParseResult parsed) {
        List<Option<?>> known = new ArrayList<>();
        Map<String, String> given = new HashMap<>();
        for (ArgSpec argument : parsed.commandSpec().args()) {
            if (argument.userObject() instanceof Option<?> option) {
                known.add(option);
                if (parsed.matchedArgs().contains(argument)) {
                    String value = switch (option.type().shape()) {
                        case NAMES, REPEATED -> option.type().join(argument.originalStringValues());
                        default -> argument.getValue().toString();
                    };
                    given.put(option.name(), value);
                }
            }
        }
        return Options.of(known, given);
    }
}
