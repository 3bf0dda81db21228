package dev.docsim.output;

import dev.docsim.engine.OutputException;
import dev.docsim.engine.Shutdown;
import dev.docsim.engine.SqlPlans;
import dev.docsim.engine.SystemErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.functions;
import org.apache.spark.storage.StorageLevel;

/**
 * Overwrites a table without transactions, whose rows Spark deletes before it writes the new ones. The result is
 * first written to a staging table, which is dropped only after the overwrite. So one complete result always exists.
 */
abstract class StagedOverwrite implements TableOverwrite {
    /** Leaves room for the staging table's suffix within the 63 characters of a PostgreSQL identifier. */
    private static final int MAX_PREFIX_LENGTH = 40;

    final ExistingTable table;

    StagedOverwrite(ExistingTable table) {
        this.table = table;
    }

    static StagedOverwrite select(ExistingTable table) {
        LogicalPlan relation = table.getRelation();
        if (relation instanceof DataSourceV2Relation connectorRelation) {
            return new ConnectorTableOverwrite(table, connectorRelation);
        }
        Optional<CatalogTable> entry = SqlPlans.findSessionTable(relation);
        return new FileTableOverwrite(table, entry.orElseThrow(() -> table.createRefusal("its format is unknown")));
    }

    /** Returns {@code rows} with its columns in the order to write, or refuses them. */
    abstract Dataset<Row> arrangeColumns(Dataset<Row> rows);

    /** Creates the table {@code stagingName} beside the output table, with {@code rows}. */
    abstract void writeStagingTable(List<String> stagingName, Dataset<Row> rows) throws IOException, AnalysisException;

    abstract void overwriteTable(Dataset<Row> rows) throws IOException, AnalysisException;

    @Override
    public final void write(Dataset<Row> result) throws IOException, AnalysisException {
        Dataset<Row> rows = arrangeColumns(result).persist(StorageLevel.DISK_ONLY());
        List<String> stagingName = createStagingName();
        try {
            try {
                writeStagingTable(stagingName, rows);
            } catch (Throwable failure) {
                dropTable(stagingName);
                throw failure;
            }
            Shutdown.deferDuring(() -> {
                overwriteOrReport(rows, stagingName);
                dropTable(stagingName);
            });
        } finally {
            rows.unpersist();
        }
    }

    private void overwriteOrReport(Dataset<Row> rows, List<String> stagingName) {
        try {
            overwriteTable(rows);
        } catch (Exception failure) {
            throw new OutputException(
                    "Could not overwrite " + table.location() + ", which may now be incomplete: "
                            + SystemErrors.describeRootCause(failure) + ". The complete result is in the table "
                            + String.join(".", stagingName) + ". Copy its rows or run again, and then drop it.",
                    failure);
        }
    }

    private List<String> createStagingName() {
        List<String> nameParts = new ArrayList<>(table.nameParts());
        String tableName = nameParts.remove(nameParts.size() - 1);
        nameParts.add(StringUtils.left(tableName, MAX_PREFIX_LENGTH) + "_docsim_"
                + StringUtils.right(UUID.randomUUID().toString(), 12));
        return nameParts;
    }

    private void dropTable(List<String> nameParts) {
        table.session().sql("DROP TABLE IF EXISTS " + ExistingTable.quote(nameParts));
    }

    /** A table of a catalog plugin, such as JDBC's. */
    private static final class ConnectorTableOverwrite extends StagedOverwrite {
        ConnectorTableOverwrite(ExistingTable table, DataSourceV2Relation relation) {
            super(table);
            if (!relation.table().capabilities().contains(TableCapability.TRUNCATE)
                    && !relation.table().capabilities().contains(TableCapability.OVERWRITE_BY_FILTER)) {
                throw table.createRefusal("its connector does not support INSERT OVERWRITE");
            }
        }

        @Override
        Dataset<Row> arrangeColumns(Dataset<Row> rows) {
            if (!table.hasColumnsOf(rows)) {
                throw table.createColumnRefusal(rows, "docsim does not alter the columns of this kind of table");
            }
            return rows;
        }

        @Override
        void writeStagingTable(List<String> stagingName, Dataset<Row> rows) throws AnalysisException {
            rows.writeTo(ExistingTable.quote(stagingName)).create();
        }

        @Override
        void overwriteTable(Dataset<Row> rows) throws AnalysisException {
            rows.writeTo(table.getName()).overwrite(functions.lit(true));
        }
    }
}
