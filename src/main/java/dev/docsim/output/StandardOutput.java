package dev.docsim.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.UserError;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.SystemErrors;
import dev.docsim.output.format.CsvWriter;
import dev.docsim.output.format.Format;
import dev.docsim.output.format.TextWriter;
import dev.docsim.result.Column;
import dev.docsim.result.Result;
import dev.docsim.result.ResultTable;
import dev.docsim.result.Rows;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Standard output: the whole table when it is piped, and on a terminal a preview, unless a format is asked for. */
public final class StandardOutput implements Destination {
    private final OutputStream out;
    private final boolean terminal;
    private final @Nullable Format format;

    public StandardOutput(OutputStream out, boolean terminal, @Nullable Format format) {
        if (format == Format.PARQUET) {
            throw new UserError("Parquet cannot go to standard output. Add --output result.parquet.");
        }
        this.out = out;
        this.terminal = terminal;
        this.format = format;
    }

    /** A table's batches of rows. */
    public interface Batches {
        /** Passes them on in order, until {@code more} returns false. */
        void forEachWhile(Predicate<Rows> more) throws IOException;

        static Batches of(Iterator<Rows> batches) {
            return more -> {
                boolean wanted = true;
                while (wanted && batches.hasNext()) {
                    wanted = more.test(batches.next());
                }
            };
        }
    }

    @Override
    public Published publish(Result result) throws IOException {
        ResultTable table = result.table();
        Batches batches = Batches.of(Rdds.stream(table.batches()));
        return print(table.columns(), table.size(), batches, "For all of it, add --output result.csv, or pipe it.");
    }

    /** Prints a table of {@code size} rows. A preview ends with the {@code advice} on how to get the rest. */
    public Published print(List<Column> columns, long size, Batches batches, String advice) throws IOException {
        if (terminal && format == null) {
            out.write((TerminalTable.of(columns, size, batches) + " " + advice + "\n").getBytes(UTF_8));
            return new Published("", 0);
        }
        TextWriter writer = Objects.requireNonNullElse(format, Format.CSV)
                .writer(columns, CsvWriter.Escaping.FORMULAS, terminal ? new ControlEscaper(out) : out);
        writer.header();
        batches.forEachWhile(rows -> tryWrite(() -> rows.writeTo(writer)));
        tryWrite(writer::flush);
        return new Published("", writer.escapedFormulaCells());
    }

    /** Returns false if the reader has closed the pipe, as {@code head} does once it has enough. */
    private static boolean tryWrite(Runnable write) {
        try {
            write.run();
            return true;
        } catch (UncheckedIOException e) {
            if (SystemErrors.isBrokenPipe(e)) {
                return false;
            }
            throw e;
        }
    }

    /** Escapes control characters. Each write must be whole lines, so that no UTF-8 sequence is split. */
    private static final class ControlEscaper extends FilterOutputStream {
        ControlEscaper(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] lines, int from, int length) throws IOException {
            out.write(Terminal.escapeControls(new String(lines, from, length, UTF_8))
                    .getBytes(UTF_8));
        }
    }
}
