package dev.docsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.engine.NamedOutputStream;
import dev.docsim.engine.WriteException;
import dev.docsim.output.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * A run's standard streams.
 *
 * @param outTerminal whether standard output is a terminal, which only a launcher can tell on Java 17
 */
public record Console(OutputStream out, PrintStream err, boolean outTerminal, boolean errTerminal) {
    public Console {
        out = new NamedOutputStream(out, WriteException.STANDARD_OUTPUT);
    }

    static Console system() {
        return new Console(
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("docsim.terminal.out"),
                Boolean.getBoolean("docsim.terminal.err"));
    }

    /** Prints a message, which may quote users' text. */
    void say(String message) {
        err.println(Terminal.escapeControls(message));
    }
}
