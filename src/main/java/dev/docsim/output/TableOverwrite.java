package dev.docsim.output;

import java.io.IOException;
import java.util.Locale;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Replaces a table's rows, and its columns if the result has others. The table is never dropped or renamed, so it
 * keeps its partitioning, properties, grants and location. What cannot keep them is refused before it changes.
 */
interface TableOverwrite {
    void write(Dataset<Row> rows) throws IOException, AnalysisException;

    /** Chooses by the table's format, and refuses a table that no result could replace. */
    static TableOverwrite select(ExistingTable table) {
        String provider = table.session().sql("DESCRIBE TABLE EXTENDED " + table.getName()).collectAsList().stream()
                // The rows before this heading are columns, one of which may be named Provider.
                .dropWhile(row -> !row.getString(0).startsWith("# Detailed"))
                .filter(row -> row.getString(0).equals("Provider"))
                .map(row -> row.getString(1).toLowerCase(Locale.ROOT))
                .findFirst()
                .orElse("");
        return switch (provider) {
            case "delta" -> rows -> TransactionalOverwrite.writeDelta(table, rows);
            case "iceberg" -> rows -> TransactionalOverwrite.writeIceberg(table, rows);
            default -> StagedOverwrite.select(table);
        };
    }
}
