package dev.docsim.engine;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Classifies I/O errors in any locale. Java reports an {@code errno} only as the C library's translated message, so
 * this class provokes the same error once and compares the messages.
 */
public final class SystemErrors {
    private SystemErrors() {}

    /** Initialized at the first failure, so that a successful run provokes no error. */
    private static final class Messages {
        static final String BROKEN_PIPE = provokeBrokenPipe();
        static final String DISK_FULL = provokeDiskFull();
    }

    /** Whether {@code EPIPE} caused {@code failure}: the reader has closed the pipe. */
    public static boolean isBrokenPipe(Throwable failure) {
        return containsMessage(failure, Messages.BROKEN_PIPE);
    }

    /** Whether {@code ENOSPC} caused {@code failure}. */
    public static boolean isDiskFull(Throwable failure) {
        return containsMessage(failure, Messages.DISK_FULL);
    }

    /** Returns the first line of the root cause's message without its final punctuation, or else the cause's class. */
    public static String describeRootCause(Throwable failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        return Objects.toString(cause.getMessage(), "")
                .strip()
                .lines()
                .findFirst()
                .map(line -> StringUtils.stripEnd(line, " .:"))
                .orElseGet(cause::toString);
    }

    /** A library may prefix the system's message, and Java parenthesizes it after a path. */
    private static boolean containsMessage(Throwable failure, String systemMessage) {
        return ExceptionUtils.stream(failure)
                .map(cause -> String.valueOf(cause.getMessage()))
                .anyMatch(message -> message.endsWith(systemMessage) || message.endsWith("(" + systemMessage + ")"));
    }

    private static String provokeBrokenPipe() {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
        } catch (IOException expected) {
            return String.valueOf(expected.getMessage());
        }
        return "Broken pipe";
    }

    private static String provokeDiskFull() {
        Path fullDevice = Path.of("/dev/full");
        try {
            if (Files.isWritable(fullDevice)) {
                Files.write(fullDevice, new byte[1], WRITE);
            }
        } catch (IOException expected) {
            return String.valueOf(expected.getMessage());
        }
        // macOS has no such device, and does not translate its messages.
        return "No space left on device";
    }
}
