package dev.docsim.input.file;

import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.ValueType;
import java.util.List;

/**
 * Options on what is read of each side of a comparison. A command takes one by assigning it to a constant of its own.
 */
public final class SideOptions {
    public static final Option<List<String>> SAME = Option.of(OptionGroup.COMMAND, "same", ValueType.NAMES)
            .help(
                    "COLUMNS",
                    "Compare only documents that agree in these columns, such as a section, a year or a country.");
    public static final Option<String> AGAINST_ID_COLUMN = Option.of(
                    OptionGroup.INPUT, "against-id-column", ValueType.TEXT)
            .help("NAME", "The column of ids in --against, if it differs.");
    public static final Option<TextColumns> AGAINST_TEXT_COLUMN = Option.of(
                    OptionGroup.INPUT, "against-text-column", TextColumns.TYPE)
            .help("NAMES", "The columns of text in --against, if they differ.");

    private SideOptions() {}
}
