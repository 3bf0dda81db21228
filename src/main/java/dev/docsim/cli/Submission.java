package dev.docsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.engine.Engine;
import dev.docsim.engine.SparkOptions;
import dev.docsim.engine.Storage;
import dev.docsim.option.Options;
import dev.docsim.output.OutputOptions;
import dev.docsim.output.StagingFolder;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * How {@code deploy/submit.sh} learns whether a driver on the cluster has published, which spark-submit's status does
 * not always tell. The script gives the run a name. After publishing, the driver leaves an empty file of that name
 * beside the result, and the script runs this class's {@code main} to look for it.
 */
public final class Submission {
    private static final String NAME_SETTING = "spark.docsim.submission";

    private Submission() {}

    /** Does nothing unless the script has named the run. */
    static void record(Engine engine, @Nullable String output) throws IOException {
        String name = engine.spark().getConf().get(NAME_SETTING, "");
        if (!name.isEmpty() && output != null) {
            engine.storage().write(marker(engine.storage(), output, name), new byte[0]);
        }
    }

    /** Takes the run's name and then its own arguments. Prints the name if that run has published. */
    public static void main(String[] arguments) {
        Console console = Console.system();
        try {
            if (confirm(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length))) {
                console.out().write((arguments[0] + "\n").getBytes(UTF_8));
            }
        } catch (IOException | RuntimeException e) {
            new Failures(console, false, Map.of()).report(e);
        }
    }

    private static boolean confirm(String name, String[] arguments) throws IOException {
        SparkLog.configure(false);
        CommandLine.ParseResult parsed =
                Arguments.commandLine().parseArgs(arguments).subcommand();
        Options options = parsed.commandSpec().name().equals(Arguments.RUN)
                ? RunOptions.readJob(Arguments.options(parsed))
                : Arguments.options(parsed);
        String output = OutputOptions.location(options);
        if (output == null) {
            return false;
        }
        Storage storage = Storage.withoutSpark(SparkOptions.settings(options));
        Path marker = marker(storage, output, name);
        return storage.fileSystem(marker).delete(marker, false);
    }

    private static Path marker(Storage storage, String output, String name) throws IOException {
        Path result = Storage.followLinks(storage.locate(output));
        FileSystem system = storage.fileSystem(result);
        boolean isFolder = system.exists(result) && system.getFileStatus(result).isDirectory();
        return new Path(isFolder ? result : result.getParent(), StagingFolder.PREFIX + name);
    }
}
