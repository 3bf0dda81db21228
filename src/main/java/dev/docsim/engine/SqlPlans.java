package dev.docsim.engine;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/** Finds the tables and paths that a Dataset reads, through all its views and subqueries. */
public final class SqlPlans {
    private SqlPlans() {}

    /** Returns {@code plan} and all nodes of its children and subqueries, in pre-order. */
    static Stream<LogicalPlan> streamNodes(LogicalPlan plan) {
        return Stream.concat(
                Stream.of(plan),
                Stream.of(plan.children(), plan.subqueries())
                        .flatMap(plans -> CollectionConverters.asJava(plans).stream())
                        .flatMap(SqlPlans::streamNodes));
    }

    /** Returns the qualified, lower-case names of the tables and views in {@code dataset}, the outermost first. */
    public static List<String> listTableNames(Dataset<?> dataset) {
        return streamNodes(dataset.queryExecution().analyzed())
                .filter(SubqueryAlias.class::isInstance)
                .map(node -> ((SubqueryAlias) node).identifier().toString().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** Returns the files and root directories that {@code dataset} reads. It lists no directory and no partition. */
    public static List<String> listRootPaths(Dataset<?> dataset) {
        return streamNodes(dataset.queryExecution().analyzed())
                .flatMap(SqlPlans::streamRootPaths)
                .map(Path::toString)
                .distinct()
                .toList();
    }

    /** Returns the {@linkplain #listRootPaths root paths}, and the locations of partitions outside them. */
    public static List<String> listPaths(Dataset<?> dataset) {
        Stream<String> partitionPaths = streamNodes(dataset.queryExecution().analyzed())
                .flatMap(node -> findSessionTable(node).stream())
                .filter(table -> table.partitionColumnNames().nonEmpty())
                .flatMap(table -> streamExternalPartitions(dataset.sparkSession(), table));
        return Stream.concat(listRootPaths(dataset).stream(), partitionPaths).toList();
    }

    /** Returns the session catalog's entry for the table that {@code node} scans, if it has one. */
    public static Optional<CatalogTable> findSessionTable(LogicalPlan node) {
        if (node instanceof LogicalRelation relation) {
            return OptionConverters.toJava(relation.catalogTable());
        }
        return node instanceof HiveTableRelation relation ? Optional.of(relation.tableMeta()) : Optional.empty();
    }

    private static Stream<Path> streamRootPaths(LogicalPlan node) {
        if (node instanceof LogicalRelation relation && relation.relation() instanceof HadoopFsRelation files) {
            return CollectionConverters.asJava(files.location().rootPaths()).stream();
        }
        if (node instanceof DataSourceV2Relation relation) {
            return relation.table() instanceof FileTable files
                    ? CollectionConverters.asJava(files.fileIndex().rootPaths()).stream()
                    : Stream.ofNullable(relation.table().properties().get(TableCatalog.PROP_LOCATION))
                            .filter(location -> !location.isEmpty())
                            .map(Path::new);
        }
        return findSessionTable(node)
                .flatMap(table -> OptionConverters.toJava(table.storage().locationUri()))
                .stream()
                .map(Path::new);
    }

    private static Stream<String> streamExternalPartitions(SparkSession session, CatalogTable table) {
        return CollectionConverters.asJava(
                        session.sessionState().catalog().listPartitions(table.identifier(), scala.Option.empty()))
                .stream()
                .map(CatalogTablePartition::location)
                .filter(location -> table.location().relativize(location).isAbsolute())
                .map(location -> new Path(location).toString());
    }
}
