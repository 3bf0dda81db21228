package dev.docsim.input.file;

import dev.docsim.method.MethodOptions;
import dev.docsim.option.Options;
import java.io.Serializable;
import java.util.List;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a run reads of one input. Null means that an option was not given.
 *
 * @param id must exist if given; otherwise {@code id} is used, or else the row's number
 * @param label must exist if given; otherwise {@code label} is used if it is there
 * @param kept carried into the result
 * @param same those in which two documents must agree to be compared
 * @param vectors those of the embeddings
 * @param needsText false if the embeddings are all that is compared
 * @param ofAgainst whether they are those of {@code --against}, which has options of its own
 */
public record ColumnNames(
        @Nullable String id,
        @Nullable TextColumns texts,
        @Nullable String label,
        List<String> kept,
        List<String> same,
        List<String> vectors,
        boolean needsText,
        boolean ofAgainst)
        implements Serializable {
    static final ColumnNames DEFAULT = new ColumnNames(null, null, null, List.of(), List.of(), List.of(), true, false);

    static ColumnNames of(Options options) {
        return new ColumnNames(
                options.getOrNull(InputOptions.ID_COLUMN),
                options.getOrNull(InputOptions.TEXT_COLUMN),
                options.getOrNull(InputOptions.LABEL_COLUMN),
                options.getOrElse(InputOptions.KEEP_COLUMNS, List.of()),
                options.getOrElse(SideOptions.SAME, List.of()),
                options.getOrElse(MethodOptions.EMBEDDING_COLUMN, List.of()),
                options.text(MethodOptions.EMBEDDING_COLUMN) == null || options.get(MethodOptions.EMBEDDING_WEIGHT) < 1,
                false);
    }

    public ColumnNames forAgainst(Options options) {
        return new ColumnNames(
                ObjectUtils.firstNonNull(options.getOrNull(SideOptions.AGAINST_ID_COLUMN), id),
                ObjectUtils.firstNonNull(options.getOrNull(SideOptions.AGAINST_TEXT_COLUMN), texts),
                label,
                kept,
                same,
                vectors,
                needsText,
                true);
    }

    public ColumnNames with(@Nullable String otherLabel, List<String> otherKept) {
        return new ColumnNames(id, texts, otherLabel, otherKept, same, vectors, needsText, ofAgainst);
    }

    /** The option that a message should point to. */
    public String idOption() {
        return (ofAgainst ? SideOptions.AGAINST_ID_COLUMN : InputOptions.ID_COLUMN).toString();
    }

    public String textOption() {
        return (ofAgainst ? SideOptions.AGAINST_TEXT_COLUMN : InputOptions.TEXT_COLUMN).toString();
    }
}
