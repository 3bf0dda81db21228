package dev.docsim.pipeline;

import dev.docsim.engine.SparkOptions;
import dev.docsim.input.file.InputOptions;
import dev.docsim.method.MethodOptions;
import dev.docsim.method.Presets;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.output.OutputOptions;
import java.util.List;

/**
 * One of docsim's commands. Its own options are its class's public {@link Option} constants, and it also takes those
 * of output, method, input and Spark. A command holds no state.
 */
public abstract class Command {
    private final String name;
    private final String description;

    /** The name is also that of its table in a result folder. The description is for the help. */
    protected Command(String name, String description) {
        this.name = name;
        this.description = description;
    }

    /** Applies the command's preset, and refuses options that contradict each other. Runs before Spark starts. */
    public Options configure(Options given) {
        return Presets.forJoin(given, "documents");
    }

    public abstract ResultBuilder run(Pipeline pipeline);

    /** All the options that it takes, its own first. */
    public final List<Option<?>> options() {
        return Option.declaredIn(
                getClass(), OutputOptions.class, MethodOptions.class, InputOptions.class, SparkOptions.class);
    }

    public final String name() {
        return name;
    }

    public final String description() {
        return description;
    }
}
