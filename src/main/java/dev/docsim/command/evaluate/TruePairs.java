package dev.docsim.command.evaluate;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.Corpus;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.Table;
import dev.docsim.pipeline.Pipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The pairs of {@code --truth} whose documents exist.
 *
 * @param partners for each of the input's ids, those that are the same thing
 * @param notes for the summary
 */
record TruePairs(Map<String, Set<String>> partners, List<String> notes) {
    /** They are held by the driver and by each executor. */
    private static final int MAX_PAIRS = 2_000_000;

    /** The first two cells of each row, a header's too. */
    static List<List<String>> read(Pipeline pipeline, String location) {
        Table table = pipeline.reader().byPosition(location);
        table.failures().check(pipeline.reader().settings());
        if (table.names().size() < 2) {
            throw new UserError(location + " has only one column. Its first two must be the ids of true pairs.");
        }
        if (table.rows().map(List::size).fold(0, Integer::sum) > MAX_PAIRS) {
            throw new UserError(
                    location + " has over " + Plural.number(MAX_PAIRS) + " pairs. Evaluate on a part of the data.");
        }
        List<String> names = List.copyOf(table.names().subList(0, 2));
        return Rdds.collectAll(table.rows()
                .map(rows -> rows.stream()
                        .filter(row -> row.skip() == null)
                        .map(row -> names.stream().map(row::cell).toList())
                        .toList()));
    }

    /** Without a second input, a pair counts from both its documents. */
    static TruePairs of(List<List<String>> rows, String location, Corpus corpus, Engine engine) {
        Side searched = corpus.input().searched();
        Set<String> firsts = present(rows, 0, Side.INPUT, corpus, engine);
        Set<String> seconds = present(rows, 1, searched, corpus, engine);
        Map<String, Set<String>> partners = new HashMap<>();
        List<List<String>> unknown = new ArrayList<>();
        for (int at = 0; at < rows.size(); at++) {
            String a = rows.get(at).get(0);
            String b = rows.get(at).get(1);
            if (!firsts.contains(a) || !seconds.contains(b)) {
                // The first row may be a header.
                unknown.addAll(at == 0 ? List.of() : List.of(rows.get(at)));
            } else if (searched != Side.INPUT) {
                partners.computeIfAbsent(a, first -> new HashSet<>()).add(b);
            } else if (!a.equals(b)) {
                partners.computeIfAbsent(a, first -> new HashSet<>()).add(b);
                partners.computeIfAbsent(b, first -> new HashSet<>()).add(a);
            }
        }
        String example = unknown.isEmpty() ? "" : ", such as '" + String.join("' and '", unknown.get(0)) + "'";
        if (partners.isEmpty() || 2 * unknown.size() > rows.size()) {
            throw new UserError("Most pairs of " + location + " name an id that is not there" + example
                    + ". Its first column must have ids of the input"
                    + (searched == Side.INPUT
                            ? ", and so must its second. Check --id-column."
                            : ", and its second those of --against. Check --id-column and --against-id-column."));
        }
        String note = "Left out " + Plural.of(unknown.size(), "pair") + " of " + location
                + " with an id that is not there" + example + ".";
        return new TruePairs(partners, unknown.isEmpty() ? List.of() : List.of(note));
    }

    private static Set<String> present(List<List<String>> rows, int column, Side side, Corpus corpus, Engine engine) {
        BroadcastValue<Set<String>> named =
                engine.broadcast(rows.stream().map(row -> row.get(column)).collect(Collectors.toSet()));
        return Set.copyOf(corpus.parts()
                .flatMap(part -> part.documents(side)
                        .mapToObj(part.infos()::id)
                        .filter(named.get()::contains)
                        .iterator())
                .collect());
    }
}
