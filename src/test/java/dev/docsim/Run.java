package dev.docsim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.cli.Console;
import dev.docsim.cli.Main;
import dev.docsim.engine.Engine;
import dev.docsim.engine.StageTimer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A command that ran in this JVM, on a Spark context that the tests share. */
public record Run(int status, String out, String err) {
    private static @Nullable Engine shared;
    private static boolean ownContexts;

    public static Run docsim(Object... arguments) {
        return on(false, arguments);
    }

    public static Run onTerminal(Object... arguments) {
        return on(true, arguments);
    }

    private static Run on(boolean terminal, Object... arguments) {
        if (!ownContexts) {
            engine();
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] flat = flatten(List.of(arguments)).toArray(String[]::new);
        int status = Main.run(new Console(out, new PrintStream(err, true, UTF_8), terminal, false), flat);
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    public static Stream<String> flatten(Object argument) {
        return argument instanceof List<?> list ? list.stream().flatMap(Run::flatten) : Stream.of(argument.toString());
    }

    public static synchronized Engine engine() {
        if (shared == null) {
            shared = Engine.start(
                    Map.of("spark.master", "local[2]", FragileDisk.SETTING, FragileDisk.class.getName()),
                    new StageTimer());
        }
        return shared;
    }

    /** Runs something on a context of its own. */
    public static synchronized <T> T withSpark(Map<String, String> settings, Supplier<T> work) {
        engine().close();
        try (Engine own = Engine.start(settings, new StageTimer())) {
            shared = own;
            return work.get();
        } finally {
            shared = null;
        }
    }

    /** Runs commands that each start their own context, and so apply their own Spark settings. */
    public static synchronized <T> T withoutSpark(Supplier<T> work) {
        engine().close();
        shared = null;
        ownContexts = true;
        try {
            return work.get();
        } finally {
            ownContexts = false;
        }
    }

    public Run succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    /** The printed CSV, header included. */
    public List<List<String>> table() {
        return parse(succeeded().out);
    }

    public List<List<String>> rows() {
        List<List<String>> table = table();
        return table.subList(1, table.size());
    }

    public List<String> column(String name) {
        List<List<String>> table = table();
        int index = table.get(0).indexOf(name);
        return table.stream().skip(1).map(row -> row.get(index)).toList();
    }

    /** Checks for status 2, no result, and one message with these words. */
    public void refused(String... words) {
        assertThat(status).as(err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).startsWith("docsim: ").contains(words).doesNotContain("Exception", "\tat ");
    }

    public static List<List<String>> parse(String csv) {
        try {
            return CSVFormat.RFC4180.parse(new StringReader(csv)).stream()
                    .map(CSVRecord::toList)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
