package dev.docsim.engine;

/** An output could not be written. The message is complete: it names the location and the cause. */
public class OutputException extends RuntimeException {
    public OutputException(String message, Throwable cause) {
        super(message, cause);
    }
}
