package dev.docsim.input.file;

import dev.docsim.UserError;
import dev.docsim.option.Options;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The values of the {@link InputOptions}, serializable for tasks. Null means that an option was not given.
 *
 * @param encoding the name of a supported charset
 * @param titles whether to read a table's column "title", which a report shows
 */
public record InputSettings(
        @Nullable InputFormat format,
        ColumnNames columns,
        @Nullable String encoding,
        CsvLayout layout,
        NullValues nullValues,
        boolean skipUnreadable,
        boolean followLinks,
        boolean titles)
        implements Serializable {

    /**
     * How a CSV or TSV file is written.
     *
     * @param quote empty for none
     * @param columns the names for a file without a header
     */
    public record CsvLayout(
            @Nullable String delimiter,
            @Nullable String quote,
            @Nullable Character escape,
            @Nullable List<String> columns)
            implements Serializable {
        public static final CsvLayout DETECTED = new CsvLayout(null, null, null, null);
    }

    public static InputSettings of(Options options) {
        CsvLayout layout = new CsvLayout(
                options.getOrNull(InputOptions.DELIMITER),
                options.getOrNull(InputOptions.QUOTE),
                options.getOrNull(InputOptions.ESCAPE),
                options.getOrNull(InputOptions.COLUMNS));
        if (StringUtils.containsAny(
                layout.delimiter(), Objects.toString(layout.quote(), "") + Objects.toString(layout.escape(), ""))) {
            throw new UserError("--quote and --escape cannot be part of the delimiter. Choose other characters.");
        }
        return new InputSettings(
                options.getOrNull(InputOptions.INPUT_FORMAT),
                ColumnNames.of(options),
                options.getOrNull(InputOptions.ENCODING),
                layout,
                options.get(InputOptions.NULL_VALUES),
                options.get(InputOptions.SKIP_UNREADABLE),
                options.get(InputOptions.FOLLOW_LINKS),
                false);
    }

    public InputSettings withTitles(boolean wanted) {
        return new InputSettings(format, columns, encoding, layout, nullValues, skipUnreadable, followLinks, wanted);
    }

    public InputSettings with(ColumnNames others) {
        return new InputSettings(format, others, encoding, layout, nullValues, skipUnreadable, followLinks, titles);
    }

    /** For a second input whose columns are not the first's. */
    public InputSettings withDefaultColumns() {
        return new InputSettings(
                null,
                ColumnNames.DEFAULT,
                encoding,
                CsvLayout.DETECTED,
                nullValues,
                skipUnreadable,
                followLinks,
                false);
    }
}
