package dev.docsim.pipeline;

import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.ValueType;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.lang3.ArrayUtils;

/** Options that several commands have. A command takes one by assigning it to a public constant of its own. */
public final class CommandOptions {
    public static final Option<String> INPUT = input(
            "INPUT", "A folder of documents, or a table with a text in each row: a file, table:NAME or sql:QUERY.");

    public static final Option<Boolean> SHARED_IDS = Option.flag(OptionGroup.COMMAND, "shared-ids")
            .help("Use this if the input's documents are also in --against, so that none is found as its "
                    + "own neighbour.");

    private CommandOptions() {}

    /** A command's first argument. */
    public static Option<String> input(String label, String help, Option.Trait... further) {
        Option.Trait[] traits = ArrayUtils.addAll(further, Option.Trait.POSITIONAL, Option.Trait.INPUT_PATH);
        return Option.of(OptionGroup.COMMAND, "input", ValueType.TEXT, traits).help(label, help);
    }

    /** Whether {@code --shared-ids} is given, or implied because the corpus is the input itself. */
    public static boolean sharesIds(Pipeline pipeline, String corpus) {
        try {
            return pipeline.get(SHARED_IDS) || pipeline.engine().storage().isSame(pipeline.get(INPUT), corpus);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
