package dev.docsim.engine;

import static dev.docsim.option.Option.Trait.HIDDEN;
import static dev.docsim.option.Option.Trait.OPERATIONAL;
import static dev.docsim.option.OptionGroup.SPARK;

import dev.docsim.UserError;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How Spark runs. None of these changes a result, and a laptop needs none. */
public final class SparkOptions {
    public static final Option<String> MASTER = Option.of(SPARK, "master", ValueType.TEXT, OPERATIONAL)
            .help("URL", "Spark's master: local[*], or that of spark-submit.");

    public static final Option<Map<String, String>> CONF = Option.of(
                    SPARK, "conf", ValueType.repeated("KEY=VALUE", SparkOptions::parseSettings), OPERATIONAL)
            .help("KEY=VALUE", "A Spark setting. May be repeated.");

    public static final Option<Boolean> VERBOSE =
            Option.flag(SPARK, "verbose", OPERATIONAL).help("Show Spark's log, and the stack trace of a failure.");

    public static final Option<Integer> BLOCK_SIZE = Option.of(SPARK, "block-size", ValueType.integer(1), OPERATIONAL)
            .help("DOCS", "Documents in a block of the join. It is otherwise chosen from the data.");

    public static final Option<Integer> PARTITION_BYTES = Option.of(
                    SPARK, "partition-bytes", ValueType.integer(1), OPERATIONAL, HIDDEN)
            .help("N", "Bytes of text in a partition, so that tests get several from a small input.");

    private SparkOptions() {}

    /** The Spark settings from {@code --conf} and {@code --master}. */
    public static Map<String, String> settings(Options options) {
        Map<String, String> settings = new LinkedHashMap<>(options.getOrElse(CONF, Map.of()));
        if (options.isGiven(MASTER)) {
            settings.put("spark.master", options.get(MASTER));
        }
        return settings;
    }

    private static Map<String, String> parseSettings(List<String> lines) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String line : lines) {
            int equals = line.indexOf('=');
            if (equals < 1) {
                // The other settings stay out of the message, since they may hold credentials.
                throw new UserError("--conf takes KEY=VALUE, not '" + line + "'.");
            }
            settings.put(line.substring(0, equals), line.substring(equals + 1));
        }
        return settings;
    }
}
