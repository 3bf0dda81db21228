package dev.docsim.output;

import static dev.docsim.option.Option.Trait.OPERATIONAL;
import static dev.docsim.option.Option.Trait.OUTPUT_PATH;
import static dev.docsim.option.Option.Trait.SHORT_NAME;

import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.Options;
import dev.docsim.option.SqlLocations;
import dev.docsim.option.ValueType;
import dev.docsim.output.format.Format;
import dev.docsim.report.Extent;
import org.jspecify.annotations.Nullable;

/** The options that say where a result goes. */
public final class OutputOptions {
    public static final Option<String> OUTPUT = Option.of(
                    OptionGroup.OUTPUT, "output", ValueType.TEXT, SHORT_NAME, OUTPUT_PATH, OPERATIONAL)
            .help(
                    "PATH",
                    "A file (X.csv, X.tsv, X.xlsx, X.json, X.jsonl, X.parquet), table:NAME, or else a "
                            + "result folder. Without it, standard output.");

    public static final Option<Format> FORMAT = Option.of(
                    OptionGroup.OUTPUT, "format", ValueType.oneOf(Format.IN_PARTS, Format::toString))
            .help("FORMAT", "The format of a result folder's tables (parquet) or of standard output (csv).");

    public static final Option<Boolean> OVERWRITE = Option.flag(OptionGroup.OUTPUT, "overwrite", OPERATIONAL)
            .help("Replace an earlier result, once the new one is complete.");

    public static final Option<Boolean> NO_SNIPPETS = Option.flag(OptionGroup.OUTPUT, "no-snippets")
            .help("Leave the documents' texts, titles, words and columns out of the report.");

    public static final Option<Extent> REPORT = Option.of(
                    OptionGroup.OUTPUT, "report", ValueType.oneOf(Extent.values()))
            .help(
                    "EXTENT",
                    "How many documents a result folder's report has. By default all, or above 50,000 a sample.");

    private OutputOptions() {}

    public static boolean isFolder(Options options) {
        String location = location(options);
        return location != null
                && !SqlLocations.isSql(location)
                && Format.ofFile(location).isEmpty();
    }

    /** Null for standard output. */
    public static @Nullable String location(Options options) {
        String output = options.getOrNull(OUTPUT);
        return "-".equals(output) ? null : output;
    }
}
