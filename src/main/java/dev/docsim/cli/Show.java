package dev.docsim.cli;

import static dev.docsim.option.Option.Trait.POSITIONAL;
import static dev.docsim.option.OptionGroup.COMMAND;

import dev.docsim.UserError;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.SparkOptions;
import dev.docsim.engine.Storage;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import dev.docsim.output.StandardOutput;
import dev.docsim.output.StoredResult;
import dev.docsim.output.StoredTable;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code docsim show}: prints a stored result's rows, without starting Spark. */
public final class Show {
    public static final Option<String> RESULT = Option.of(COMMAND, "result", ValueType.TEXT, POSITIONAL)
            .help("RESULT", "A result folder, or a job's output for its latest run.");
    public static final Option<List<String>> IDS = Option.of(
                    COMMAND, "ids", ValueType.repeated("some ids", ids -> ids), POSITIONAL)
            .help("ID", "Print only the rows about these documents.");
    public static final Option<Map<String, String>> CONF = SparkOptions.CONF;
    public static final Option<Boolean> VERBOSE = SparkOptions.VERBOSE;

    private static final String ADVICE = "Piped or sent to a file, it is CSV with every row.";

    private Show() {}

    static void run(Console console, Options options) throws IOException {
        StoredResult result =
                StoredResult.open(Storage.withoutSpark(SparkOptions.settings(options)), options.get(RESULT));
        StoredTable table = result.table(result.manifest().command());
        List<Column> columns = Column.of(Column.Type.TEXT, table.columns());
        StandardOutput out = new StandardOutput(console.out(), console.outTerminal(), null);
        Set<String> ids = new LinkedHashSet<>(options.getOrElse(IDS, List.of()));
        if (ids.isEmpty()) {
            out.print(
                    columns,
                    result.manifest().count("rows"),
                    more -> table.forEachWhile(row -> more.test(batch(List.of(row)))),
                    ADVICE);
            return;
        }
        if (table.idColumns().isEmpty() && !columns.isEmpty()) {
            throw new UserError(
                    "The rows of " + options.get(RESULT) + " have no ids. Leave the ids out to see them all.");
        }
        List<List<String>> rows = table.rowsOf(ids);
        int idColumns = table.idColumns().size();
        rows.forEach(row -> row.subList(0, idColumns).forEach(ids::remove));
        List<String> notes = ids.isEmpty() ? List.of() : explainMissing(result, ids);
        out.print(columns, rows.size(), StandardOutput.Batches.of(Iterators.only(batch(rows))), ADVICE);
        notes.forEach(console::say);
    }

    /** Says why each of these documents has no rows, and refuses an id that the run never saw. */
    private static List<String> explainMissing(StoredResult result, Set<String> ids) throws IOException {
        StoredTable documents = result.table("documents");
        int reason = documents.columns().indexOf("reason");
        Map<String, String> reasons = new HashMap<>();
        documents.rowsOf(ids).forEach(row -> reasons.put(row.get(0), row.get(reason)));
        List<String> notes = new ArrayList<>();
        for (String id : ids) {
            String why = reasons.get(id);
            if (why == null) {
                throw new UserError(Storage.display(result.folder()) + " has no document '" + id
                        + "'. Its documents/ lists the ids.");
            }
            notes.add("'" + id + "' has no rows" + (why.isEmpty() ? "" : ": " + why) + ".");
        }
        return notes;
    }

    private static Rows batch(List<List<String>> rows) {
        return sink -> rows.forEach(row -> {
            row.forEach(sink::text);
            sink.endRow();
        });
    }
}
