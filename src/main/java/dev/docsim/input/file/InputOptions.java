package dev.docsim.input.file;

import static dev.docsim.option.OptionGroup.INPUT;

import dev.docsim.option.Option;
import dev.docsim.option.ValueType;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options that say how inputs are read. */
public final class InputOptions {
    private static final ValueType<String> CHARSET = ValueType.text(
            "a name such as UTF-8, UTF-16LE or windows-1252",
            name -> Charset.forName(name).name());
    private static final ValueType<String> SEPARATOR = ValueType.text(
            "a separator such as ';' or tab, without quotes or line breaks", InputOptions::parseDelimiter);
    private static final ValueType<String> PUNCTUATION_OR_NONE = ValueType.text(
            "one punctuation mark, or none",
            mark -> mark.matches("none|[^\\s\\w,;|]") ? mark.replace("none", "") : null);
    private static final ValueType<Character> PUNCTUATION = ValueType.text(
            "one punctuation mark", mark -> mark.matches("[^\\s\\w,;|]") ? Character.valueOf(mark.charAt(0)) : null);

    public static final Option<InputFormat> INPUT_FORMAT = Option.of(
                    INPUT, "input-format", ValueType.oneOf(InputFormat.values()))
            .help("TYPE", "The input's format, where its extension does not show it.");

    public static final Option<String> ID_COLUMN = Option.of(INPUT, "id-column", ValueType.TEXT)
            .help("NAME", "The column of ids. The default is id. A table without that column gets row numbers.");

    public static final Option<TextColumns> TEXT_COLUMN = Option.of(INPUT, "text-column", TextColumns.TYPE)
            .help(
                    "NAMES",
                    "The columns of text. The default is text, or for pairs text_a,text_b. With "
                            + "title:2,body, the title weighs twice as much as the body.");

    public static final Option<String> LABEL_COLUMN =
            Option.of(INPUT, "label-column", ValueType.TEXT).help("NAME", "The column of labels, if it is not label.");

    public static final Option<List<String>> KEEP_COLUMNS = Option.of(INPUT, "keep-columns", ValueType.NAMES)
            .help("NAMES", "Columns to copy into the result, for both documents of a pair.");

    public static final Option<NullValues> NULL_VALUES = Option.of(INPUT, "null-values", NullValues.TYPE)
            .byDefault("NULL,N/A,#N/A,NaN,\\N")
            .help("MARKERS", "A cell that is only one of these is missing, unless it is an id. May be empty.");

    public static final Option<String> ENCODING = Option.of(INPUT, "encoding", CHARSET)
            .help("NAME", "The files' encoding, such as windows-1252. It is otherwise detected.");

    public static final Option<List<String>> COLUMNS = Option.of(INPUT, "columns", ValueType.NAMES)
            .help("NAMES", "Names for the columns of a file that has no header.");

    public static final Option<String> DELIMITER = Option.of(INPUT, "delimiter", SEPARATOR)
            .help("TEXT", "The column separator, or tab. It is otherwise taken from the header.");

    /** Empty for none. */
    public static final Option<String> QUOTE = Option.of(INPUT, "quote", PUNCTUATION_OR_NONE)
            .help("CHAR|none", "The character around a CSV cell, if it is not a double quote.");

    public static final Option<Character> ESCAPE = Option.of(INPUT, "escape", PUNCTUATION)
            .help(
                    "CHAR",
                    "The character before a quote inside a CSV cell, such as a backslash. Otherwise quotes are "
                            + "doubled.");

    public static final Option<Boolean> SKIP_UNREADABLE = Option.flag(INPUT, "skip-unreadable")
            .help("Go on past broken rows and files, and list them in the result folder.");

    public static final Option<Boolean> FOLLOW_LINKS = Option.flag(INPUT, "follow-links")
            .help("Follow symbolic links in an input folder. They are otherwise ignored.");

    private InputOptions() {}

    private static @Nullable String parseDelimiter(String text) {
        return Set.of("tab", "\\t").contains(text) ? "\t" : text.matches("[^\"\r\n]+") ? text : null;
    }
}
