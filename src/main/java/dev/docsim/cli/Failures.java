package dev.docsim.cli;

import dev.docsim.UserError;
import dev.docsim.engine.OutputException;
import dev.docsim.engine.SystemErrors;
import dev.docsim.engine.WriteException;
import dev.docsim.input.file.StorageException;
import dev.docsim.option.Options;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.util.ShutdownHookManager;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Turns a failure into one message and an exit status.
 *
 * @param sparkSettings those of {@code --conf}
 */
record Failures(Console console, boolean verbose, Map<String, String> sparkSettings) {
    static final int EXIT_USER_ERROR = 2;
    static final int EXIT_FAILURE = 1;

    int report(Throwable failure) {
        if (failure instanceof ParameterException usage) {
            String command = usage.getCommandLine().getCommandSpec().qualifiedName();
            return say(EXIT_USER_ERROR, usage.getMessage() + "." + hint(usage) + " See '" + command + " --help'.");
        }
        // On a signal Spark shuts down, and whatever was running fails.
        if (ShutdownHookManager.get().isShutdownInProgress()) {
            return say(EXIT_FAILURE, "Interrupted.");
        }
        // Spark wraps what a task throws.
        UserError error = ExceptionUtils.throwableOfType(failure, UserError.class);
        if (error != null) {
            return say(EXIT_USER_ERROR, String.valueOf(error.getMessage()));
        }
        WriteException writeError = ExceptionUtils.throwableOfType(failure, WriteException.class);
        if (writeError != null
                && writeError.getTarget().equals(WriteException.STANDARD_OUTPUT)
                && SystemErrors.isBrokenPipe(writeError)) {
            return 0;
        }
        Throwable cause = ExceptionUtils.getRootCause(failure);
        if (verbose) {
            console.say(ExceptionUtils.getStackTrace(failure).replace("\t", "    "));
        }
        OutputException outputError = ExceptionUtils.throwableOfType(failure, OutputException.class);
        if (outputError != null) {
            return say(EXIT_FAILURE, String.valueOf(outputError.getMessage()));
        }
        if (SystemErrors.isDiskFull(failure)) {
            return say(EXIT_FAILURE, DiskFullMessage.create(failure, sparkSettings));
        }
        if (writeError != null) {
            return say(EXIT_FAILURE, String.valueOf(writeError.getMessage()));
        }
        if (cause instanceof OutOfMemoryError) {
            return say(EXIT_FAILURE, "Out of memory. Give it more: DOCSIM_HEAP=16g, or spark-submit's memory options.");
        }
        StorageException storageError = ExceptionUtils.throwableOfType(failure, StorageException.class);
        String message = storageError == null
                ? "Failed: " + cause.toString().lines().findFirst().orElse("")
                : storageError.getMessage();
        return say(EXIT_FAILURE, message + (verbose ? "" : "\nAdd --verbose for details."));
    }

    private static String hint(ParameterException usage) {
        if (!(usage instanceof UnmatchedArgumentException unmatched)) {
            return "";
        }
        CommandLine command = usage.getCommandLine();
        if (!unmatched.isUnknownOption() && command.getParent() != null) {
            return " To read several files, give their folder, or a pattern in quotes.";
        }
        Set<String> names = unmatched.isUnknownOption()
                ? command.getCommandSpec().optionsMap().keySet()
                : command.getSubcommands().keySet();
        return " Did you mean " + Options.nearest(unmatched.getUnmatched().get(0), names) + "?";
    }

    private int say(int status, String message) {
        console.say("docsim: " + message);
        return status;
    }
}
