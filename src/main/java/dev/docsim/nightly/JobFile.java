package dev.docsim.nightly;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import dev.docsim.UserError;
import dev.docsim.engine.SparkOptions;
import dev.docsim.engine.Storage;
import dev.docsim.method.MethodOptions;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import dev.docsim.output.OutputOptions;
import dev.docsim.pipeline.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/** Reads a job file: HOCON with environment substitution. Its keys are options, and its paths relative to it. */
public final class JobFile {
    private final Storage storage;
    private final String location;
    private final Config config;

    private JobFile(Storage storage, String location, Config config) {
        this.storage = storage;
        this.location = location;
        this.config = config;
    }

    /**
     * The {@link JobOptions}, and the options of the job's command.
     *
     * @param overrides values from the command line, by name. They replace the file's, or add to a repeated option's
     */
    public static Options read(Storage storage, String location, Map<String, String> overrides) {
        try {
            return new JobFile(storage, location, HoconFiles.read(storage, location)).options(overrides);
        } catch (ConfigException.UnresolvedSubstitution e) {
            throw new UserError(e.getMessage() + ". Set that environment variable.");
        } catch (ConfigException e) {
            throw new UserError(e.getMessage() + ". Mend the job file.");
        }
    }

    private Options options(Map<String, String> overrides) {
        Command command = JobOptions.COMMAND.parse(value(JobOptions.COMMAND));
        List<Option<?>> known = new ArrayList<>(Option.declaredIn(JobOptions.class));
        known.addAll(command.options());
        for (String key : new TreeSet<>(config.root().keySet())) {
            if (Options.find(known, key).isEmpty()) {
                throw new UserError(where(key) + command.name() + " has no option '" + key + "'. Did you mean '"
                        + Options.nearest(key, known.stream().map(Option::name).toList()) + "'?");
            }
        }
        Map<String, String> values = new HashMap<>(overrides);
        for (Option<?> option : known) {
            boolean required = option.is(Option.Trait.REQUIRED) || option.equals(OutputOptions.OUTPUT);
            if (config.hasPath(option.name()) || (required && !overrides.containsKey(option.name()))) {
                boolean repeated = option.type().shape() == ValueType.Shape.REPEATED;
                values.merge(option.name(), value(option), (arg, inFile) -> repeated ? inFile + "\n" + arg : arg);
            }
        }
        return Options.of(known, values);
    }

    private String value(Option<?> option) {
        String key = option.name();
        if (!config.hasPath(key)) {
            throw new UserError(
                    location + " has no '" + key + "'. A job needs a command, its arguments and an output.");
        }
        List<String> items =
                option.equals(SparkOptions.CONF) ? HoconFiles.sparkSettings(config) : HoconFiles.strings(config, key);
        String value = option.type().join(items);
        try {
            option.parse(value);
        } catch (UserError e) {
            throw new UserError(where(key) + StringUtils.stripStart(e.getMessage(), "-"));
        }
        String path = HoconFiles.resolvePath(location, value);
        return option.isPath(value) || (option.equals(MethodOptions.MODEL) && exists(path)) ? path : value;
    }

    private boolean exists(String location) {
        try {
            Path path = storage.locate(location);
            return storage.fileSystem(path).exists(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String where(String key) {
        return location + ", line "
                + requireNonNull(config.root().get(key)).origin().lineNumber() + ": ";
    }
}
