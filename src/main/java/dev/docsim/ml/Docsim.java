package dev.docsim.ml;

import dev.docsim.UserError;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.slf4j.LoggerFactory;

/**
 * The commands as calls, with the command line's options, defaults and rows.
 *
 * <p>An option is spelled {@code topK}, {@code top_k} or {@code top-k}. Its value is a string, a number, a boolean or a
 * list, and for an input such as {@code against} also a Dataset. A call does its work at once, logs its summary, and
 * throws a {@link UserError} for a bad option, column or row.
 */
public final class Docsim {
    private Docsim() {}

    /** Each document's closest documents. */
    public static Dataset<Row> neighbors(Dataset<?> documents, Map<String, ?> options) {
        return rows("neighbors", documents, options);
    }

    /** Every pair once, or those that reach {@code minScore}. */
    public static Dataset<Row> matrix(Dataset<?> documents, Map<String, ?> options) {
        return rows("matrix", documents, options);
    }

    /** How alike the two texts of each row are. */
    public static Dataset<Row> score(Dataset<?> pairs, Map<String, ?> options) {
        return rows("score", pairs, options);
    }

    /** Each document's terms and their weights. */
    public static Dataset<Row> vectors(Dataset<?> documents, Map<String, ?> options) {
        return rows("vectors", documents, options);
    }

    /** What each term adds to the score of the documents with the ids {@code idA} and {@code idB}. */
    public static Dataset<Row> explain(Dataset<?> documents, Map<String, ?> options) {
        return rows("explain", documents, options);
    }

    /** Groups of near-identical documents. */
    public static Dataset<Row> duplicates(Dataset<?> documents, Map<String, ?> options) {
        return rows("duplicates", documents, options);
    }

    /** Each record's counterpart in {@code against}. */
    public static Dataset<Row> match(Dataset<?> records, Map<String, ?> options) {
        return rows("match", records, options);
    }

    /** So many topic groups as {@code clusters} says. */
    public static Dataset<Row> cluster(Dataset<?> documents, Map<String, ?> options) {
        return rows("cluster", documents, options);
    }

    /** A label for each document, from its neighbours in {@code against}. */
    public static Dataset<Row> classify(Dataset<?> documents, Map<String, ?> options) {
        return rows("classify", documents, options);
    }

    /** Which method suits labelled documents, pairs or matches. */
    public static Dataset<Row> evaluate(Dataset<?> labelled, Map<String, ?> options) {
        return rows("evaluate", labelled, options);
    }

    /** Any command, with its counts and summary beside its rows. Its first argument is the option {@code input}. */
    public static Outcome run(String command, Map<String, ?> options) {
        return new Call(command, options, Spelling.CAMEL_CASE).run(System.getProperty("user.dir"));
    }

    /**
     * The same for the Python package: messages spell every option as its keyword, and relative local paths are
     * resolved against the Python process's {@code workingDirectory}.
     */
    public static Outcome runWithKeywords(String command, Map<String, ?> options, String workingDirectory) {
        return new Call(command, options, Spelling.SNAKE_CASE).run(workingDirectory);
    }

    private static Dataset<Row> rows(String command, Dataset<?> input, Map<String, ?> options) {
        Map<String, Object> all = new HashMap<>(options);
        all.put("input", input);
        Outcome outcome = run(command, all);
        if (outcome.isPartial()) {
            LoggerFactory.getLogger(Docsim.class).warn(outcome.summary());
        } else {
            LoggerFactory.getLogger(Docsim.class).info(outcome.summary());
        }
        return outcome.rows();
    }
}
