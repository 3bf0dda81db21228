package dev.docsim.output;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.functions;

/** Overwrites a Delta or an Iceberg table in one transaction, which keeps its history. */
final class TransactionalOverwrite {
    /** Delta would otherwise follow a session setting, and keep the partitions that the result lacks. */
    private static final Map<String, String> ALL_PARTITIONS = Map.of("partitionOverwriteMode", "static");

    /** Iceberg lists these as properties, but derives them. Setting the snapshot id would roll the table back. */
    private static final Set<String> DERIVED_PROPERTIES = Set.of("current-snapshot-id", "format");

    private TransactionalOverwrite() {}

    static void writeDelta(ExistingTable table, Dataset<Row> rows) throws AnalysisException {
        if (table.hasColumnsOf(rows)) {
            overwriteRows(table, rows);
            return;
        }
        Row detail = table.session().sql("DESCRIBE DETAIL " + table.getName()).head();
        List<String> partitionColumns = detail.getList(detail.fieldIndex("partitionColumns"));
        if (!detail.getList(detail.fieldIndex("clusteringColumns")).isEmpty()) {
            throw table.createColumnRefusal(rows, "new columns would reset its clustering");
        }
        table.requireLayoutColumns(rows, partitionColumns);
        // Unlike writeTo(…).replace(), this keeps the table's properties.
        DataFrameWriter<Row> writer = table.copyComments(rows)
                .write()
                .format("delta")
                .mode(SaveMode.Overwrite)
                .options(ALL_PARTITIONS)
                .option("overwriteSchema", true);
        (partitionColumns.isEmpty() ? writer : writer.partitionBy(partitionColumns.toArray(String[]::new)))
                .saveAsTable(table.getName());
    }

    static void writeIceberg(ExistingTable table, Dataset<Row> rows) throws AnalysisException {
        if (table.hasColumnsOf(rows)) {
            overwriteRows(table, rows);
            return;
        }
        DataSourceV2Relation relation = (DataSourceV2Relation) table.getRelation();
        Map<String, String> properties = Map.copyOf(relation.table().properties());
        if (properties.containsKey("sort-order") || properties.containsKey("identifier-fields")) {
            throw table.createColumnRefusal(rows, "new columns would reset its sort order or identifier fields");
        }
        List<Transform> partitioning = List.of(relation.table().partitioning());
        table.requireLayoutColumns(
                rows,
                partitioning.stream()
                        .flatMap(transform -> Arrays.stream(transform.references()))
                        .map(reference -> reference.fieldNames()[0])
                        .toList());
        // Only SQL can state all of Iceberg's partition transforms.
        String partitionClause = partitioning.isEmpty()
                ? ""
                : partitioning.stream()
                        .map(Transform::describe)
                        .collect(Collectors.joining(", ", " PARTITIONED BY (", ")"));
        String viewName = "docsim_" + UUID.randomUUID().toString().replace("-", "");
        table.copyComments(rows).createTempView(viewName);
        try {
            table.session()
                    .sql("REPLACE TABLE " + table.getName() + " USING iceberg" + partitionClause + " AS SELECT * FROM "
                            + viewName);
        } finally {
            table.session().catalog().dropTempView(viewName);
        }
        restoreProperties(
                (TableCatalog) relation.catalog().get(), relation.identifier().get(), properties);
    }

    private static void overwriteRows(ExistingTable table, Dataset<Row> rows) throws AnalysisException {
        ExistingTable.selectColumns(rows, Arrays.stream(table.read().columns()))
                .writeTo(table.getName())
                .options(ALL_PARTITIONS)
                .overwrite(functions.lit(true));
    }

    /** {@code REPLACE TABLE} keeps Iceberg's properties, except the owner and those that have a catalog default. */
    private static void restoreProperties(TableCatalog catalog, Identifier identifier, Map<String, String> previous)
            throws AnalysisException {
        Map<String, String> current = catalog.loadTable(identifier).properties();
        TableChange[] changes = previous.entrySet().stream()
                .filter(property -> !DERIVED_PROPERTIES.contains(property.getKey())
                        && !property.getValue().equals(current.get(property.getKey())))
                .map(property -> TableChange.setProperty(property.getKey(), property.getValue()))
                .toArray(TableChange[]::new);
        if (changes.length > 0) {
            catalog.alterTable(identifier, changes);
        }
    }
}
