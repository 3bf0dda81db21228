package dev.docsim;

/** The user's input or options are at fault. The message names the cause, the place and the remedy. */
public final class UserError extends IllegalArgumentException {
    public UserError(String message) {
        super(message);
    }
}
