package dev.docsim.input.document;

import dev.docsim.input.file.Side;
import dev.docsim.input.file.SourceLocation;
import java.io.Serializable;
import java.util.List;

/**
 * All that is known of a document but its text.
 *
 * @param pairRow for a pair, its row's number from 1; 0 for a document
 * @param label empty if it has none
 * @param title for the report; empty if it has none
 * @param cells the columns that are carried into the result
 * @param stratum a hash of its cells in the columns of {@code --same}; 0 without that option
 * @param decoding how a table's row was decoded. For a file, that is known only once its text is read
 */
public record DocumentInfo(
        String id,
        Side side,
        long pairRow,
        String label,
        String title,
        List<String> cells,
        long stratum,
        SourceLocation location,
        DecodingReport decoding)
        implements Serializable {
    /** Without a label, cells or a row number. */
    public static DocumentInfo of(String id, Side side, SourceLocation location) {
        return new DocumentInfo(id, side, 0, "", "", List.of(), 0, location, DecodingReport.NONE);
    }
}
