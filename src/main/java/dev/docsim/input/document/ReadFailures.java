package dev.docsim.input.document;

import dev.docsim.UserError;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.SourceLocation;
import java.io.Serializable;
import java.util.TreeMap;

/** Counts what could not be read, and remembers the first few. */
public final class ReadFailures implements Serializable {
    private static final int MAX_SHOWN = 10;

    private final TreeMap<SourceLocation, String> first = new TreeMap<>();
    private long count;

    public void add(SourceLocation location, String reason) {
        count++;
        remember(location, reason);
    }

    public void addAll(ReadFailures others) {
        count += others.count;
        others.first.forEach(this::remember);
    }

    private void remember(SourceLocation location, String reason) {
        first.put(location, reason);
        if (first.size() > MAX_SHOWN) {
            first.pollLastEntry();
        }
    }

    /** Ends the run if anything could not be read, unless {@code --skip-unreadable} is given. */
    public void check(InputSettings settings) {
        if (count > 0 && !settings.skipUnreadable()) {
            throw new UserError(
                    this + "\nMend " + (count == 1 ? "it" : "them") + ", or add --skip-unreadable to go on without.");
        }
    }

    public long count() {
        return count;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(count == 1 ? "1 record or file" : count + " records or files");
        text.append(" could not be read").append(count > first.size() ? "; the first " + first.size() + ":" : ":");
        first.forEach((location, reason) ->
                text.append("\n  ").append(location).append(": ").append(reason));
        return text.toString();
    }
}
