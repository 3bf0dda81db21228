package dev.docsim.input.file;

import dev.docsim.UserError;
import dev.docsim.engine.SystemErrors;
import java.io.EOFException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.FileSystemException;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Tells damage, which is the input's fault and may be skipped, from a failure of the machine or the storage. */
public final class ReadErrors {
    private ReadErrors() {}

    /**
     * Says in a few words how a file is damaged. A failure that a second attempt might not meet is thrown again, so
     * that the task fails and Spark can retry it. Parsers wrap what they catch, so all the causes are searched.
     */
    public static String describeDamage(Throwable failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            if (cause instanceof OutOfMemoryError error) {
                throw error;
            }
            if (cause instanceof StorageException || cause instanceof UserError) {
                throw (RuntimeException) cause;
            }
            if (cause instanceof FileSystemException
                    || cause instanceof InterruptedException
                    || cause instanceof InterruptedIOException
                    || cause instanceof ClosedByInterruptException) {
                throw new IllegalStateException(failure);
            }
        }
        if (SystemErrors.isDiskFull(failure)) {
            throw new IllegalStateException(failure);
        }
        if (failure instanceof EOFException) {
            return "the file ends too early; was it cut short?";
        }
        String message = Objects.requireNonNullElse(failure.getMessage(), "the file is damaged");
        return StringUtils.abbreviate(message.lines().findFirst().orElse(""), 240);
    }
}
