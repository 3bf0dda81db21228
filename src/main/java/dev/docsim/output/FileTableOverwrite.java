package dev.docsim.output;

import dev.docsim.engine.Permissions;
import dev.docsim.engine.SystemErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Overwrites a table of Spark's or Hive's catalog whose rows are the files in a directory. The staging table has the
 * same definition, so a column that the format or the metastore rejects fails there, before the table changes.
 */
final class FileTableOverwrite extends StagedOverwrite {
    private static final String OVERWRITE_MODE_SETTING = "spark.sql.sources.partitionOverwriteMode";

    private final SparkSession session;
    private final CatalogTable entry;
    private final List<String> partitionColumns;

    FileTableOverwrite(ExistingTable table, CatalogTable entry) {
        super(table);
        this.session = table.session();
        this.entry = entry;
        partitionColumns = CollectionConverters.asJava(entry.partitionColumnNames());
        String provider = entry.provider().getOrElse(() -> "hive");
        if (provider.equalsIgnoreCase("hudi")
                || (table.getRelation() instanceof LogicalRelation relation
                        && !(relation.relation() instanceof HadoopFsRelation))) {
            throw table.createRefusal("docsim cannot stage a result for its format, " + provider);
        }
        boolean alwaysDynamic = provider.equalsIgnoreCase("hive")
                || CollectionConverters.asJava(entry.storage().properties()).entrySet().stream()
                        .anyMatch(option -> option.getKey().equalsIgnoreCase("partitionOverwriteMode")
                                && option.getValue().equalsIgnoreCase("dynamic"));
        if (alwaysDynamic && !partitionColumns.isEmpty()) {
            throw table.createRefusal("it is a partitioned Hive table or has partitionOverwriteMode=dynamic, so an "
                    + "overwrite would keep the partitions that the result lacks");
        }
    }

    @Override
    Dataset<Row> arrangeColumns(Dataset<Row> rows) {
        if (table.hasColumnsOf(rows)) {
            return ExistingTable.selectColumns(
                    rows, Arrays.stream(entry.schema().fieldNames()));
        }
        List<String> layoutColumns = new ArrayList<>(partitionColumns);
        if (entry.bucketSpec().isDefined()) {
            layoutColumns.addAll(
                    CollectionConverters.asJava(entry.bucketSpec().get().bucketColumnNames()));
            layoutColumns.addAll(
                    CollectionConverters.asJava(entry.bucketSpec().get().sortColumnNames()));
        }
        table.requireLayoutColumns(rows, layoutColumns);
        Stream<String> dataColumns = Arrays.stream(rows.columns())
                .filter(name -> partitionColumns.stream().noneMatch(name::equalsIgnoreCase));
        return table.copyComments(
                ExistingTable.selectColumns(rows, Stream.concat(dataColumns, partitionColumns.stream())));
    }

    @Override
    void writeStagingTable(List<String> stagingName, Dataset<Row> rows) throws IOException, AnalysisException {
        String tableName = stagingName.get(stagingName.size() - 1);
        // Spark 4.0 takes no catalog in this statement's names.
        session.sql("CREATE TABLE " + ExistingTable.quote(List.of(entry.database(), tableName)) + " LIKE "
                + ExistingTable.quote(
                        List.of(entry.database(), entry.identifier().table())));
        if (!table.hasColumnsOf(rows)) {
            try {
                setDataColumns(tableName, getDataColumns(rows));
            } catch (Exception rejection) {
                throw table.createColumnRefusal(
                        rows, "the catalog rejects the change: " + SystemErrors.describeRootCause(rejection));
            }
        }
        Path stagingDirectory = new Path(session.sessionState()
                .catalog()
                .externalCatalog()
                .getTable(entry.database(), tableName)
                .location());
        applyPermissions(stagingDirectory, findDirectoryStatus());
        rows.write().insertInto(ExistingTable.quote(stagingName));
    }

    @Override
    void overwriteTable(Dataset<Row> rows) throws IOException {
        boolean changesColumns = !table.hasColumnsOf(rows);
        String overwriteMode = session.conf().get(OVERWRITE_MODE_SETTING);
        Optional<FileStatus> directoryStatus = findDirectoryStatus();
        if (changesColumns) {
            setDataColumns(entry.identifier().table(), getDataColumns(rows));
        }
        try {
            session.conf().set(OVERWRITE_MODE_SETTING, "static");
            rows.write().mode(SaveMode.Overwrite).insertInto(table.getName());
        } catch (Exception failure) {
            // If the previous files were not deleted, they need the previous columns.
            if (changesColumns) {
                setDataColumns(entry.identifier().table(), entry.dataSchema());
            }
            throw failure;
        } finally {
            session.conf().set(OVERWRITE_MODE_SETTING, overwriteMode);
            // Spark deletes the directory and creates it again.
            applyPermissions(new Path(entry.location()), directoryStatus);
        }
    }

    private Optional<FileStatus> findDirectoryStatus() throws IOException {
        Path directory = new Path(entry.location());
        FileSystem system = getFileSystem(directory);
        // Copied, because the local file system's status loads its permissions lazily.
        return system.exists(directory)
                ? Optional.of(new FileStatus(system.getFileStatus(directory)))
                : Optional.empty();
    }

    /** Gives {@code directory} the mode and group of {@code status}, if both are on one file system. */
    private void applyPermissions(Path directory, Optional<FileStatus> status) throws IOException {
        FileSystem system = getFileSystem(directory);
        if (status.isPresent()
                && system.getUri().equals(getFileSystem(status.get().getPath()).getUri())
                && system.exists(directory)) {
            Permissions.apply(system, status.get(), directory);
        }
    }

    private FileSystem getFileSystem(Path path) throws IOException {
        return path.getFileSystem(session.sessionState().newHadoopConf());
    }

    private StructType getDataColumns(Dataset<Row> arrangedRows) {
        StructField[] fields = arrangedRows.schema().fields();
        return new StructType(Arrays.copyOf(fields, fields.length - partitionColumns.size()));
    }

    /** SQL cannot drop or retype a column of such a table. The successor of this method is not in Spark 4.0. */
    @SuppressWarnings("deprecation")
    private void setDataColumns(String tableName, StructType columns) {
        session.sessionState().catalog().externalCatalog().alterTableDataSchema(entry.database(), tableName, columns);
        session.catalog().refreshTable(ExistingTable.quote(List.of("spark_catalog", entry.database(), tableName)));
    }
}
