package dev.docsim.output;

import dev.docsim.Plural;
import dev.docsim.engine.StageTimer;
import dev.docsim.result.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** The closing lines on standard error. */
public final class Summary {
    private Summary() {}

    public static String of(Result result, Destination.Published published, StageTimer stages) {
        Map<String, Long> counts = result.counts();
        List<String> lines = new ArrayList<>();
        if (published.escapedFormulaCells() > 0) {
            lines.add(Plural.of(published.escapedFormulaCells(), "cell")
                    + " that a spreadsheet would run as a formula got a leading "
                    + "apostrophe. The other formats are verbatim.");
        }
        StringJoiner skipped = new StringJoiner(", ", " (", ")").setEmptyValue("");
        addIfAny(skipped, counts, "empty", "empty, so without scores");
        addIfAny(skipped, counts, "ignored", "more ignored");
        addIfAny(skipped, counts, "unreadable", "more unreadable");
        String seconds =
                String.format(Locale.ROOT, " in %.1f s.", stages.seconds().get("total"));
        lines.add(result.command() + ": "
                + Plural.of(
                        counts.getOrDefault("documents", 0L),
                        counts.containsKey("pairs") ? "different text" : "document")
                + skipped + ". " + result.answer()
                + (published.place().isEmpty() ? " Done" : " Wrote " + published.place()) + seconds);
        lines.addAll(result.notes());
        return String.join("\n", lines);
    }

    private static void addIfAny(StringJoiner text, Map<String, Long> counts, String key, String meaning) {
        if (counts.getOrDefault(key, 0L) > 0) {
            text.add(String.format(Locale.ROOT, "%,d %s", counts.get(key), meaning));
        }
    }
}
