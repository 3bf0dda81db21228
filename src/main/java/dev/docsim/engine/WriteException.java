package dev.docsim.engine;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A write to a local file or to standard output failed. Java's own exception does not name the target. */
public final class WriteException extends UncheckedIOException {
    public static final String STANDARD_OUTPUT = "standard output";

    private final String target;

    /** The {@code target} is a path, or {@link #STANDARD_OUTPUT}. */
    public WriteException(String target, IOException cause) {
        super("Could not write to " + target + ": " + SystemErrors.describeRootCause(cause), cause);
        this.target = target;
    }

    public String getTarget() {
        return target;
    }
}
