package dev.docsim.output;

import dev.docsim.UserError;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A table that {@code --overwrite} replaces.
 *
 * @param location the value of {@code --output}
 * @param nameParts the table's identifier, as the user qualified it
 */
record ExistingTable(SparkSession session, String location, List<String> nameParts) {
    static String quote(List<String> nameParts) {
        return nameParts.stream()
                .map(part -> "`" + part.replace("`", "``") + "`")
                .collect(Collectors.joining("."));
    }

    String getName() {
        return quote(nameParts);
    }

    Dataset<Row> read() {
        return session.table(getName());
    }

    /** Returns the plan node that scans the table. */
    LogicalPlan getRelation() {
        return read().queryExecution().analyzed().collectLeaves().head();
    }

    /** Whether {@code rows} has the table's column names and types, in any order. */
    boolean hasColumnsOf(Dataset<Row> rows) {
        StructType schema = read().schema();
        return schema.size() == rows.schema().size()
                && Arrays.stream(schema.fields()).allMatch(field -> containsField(rows.schema(), field));
    }

    /** Refuses {@code rows} unless it has the table's columns {@code columnNames}, which define its layout. */
    void requireLayoutColumns(Dataset<Row> rows, Collection<String> columnNames) {
        StructType schema = read().schema();
        for (String columnName : columnNames) {
            StructField field = findField(schema, columnName).orElseThrow();
            if (!containsField(rows.schema(), field)) {
                throw createRefusal("it is partitioned, bucketed or clustered by " + describeField(field)
                        + ", which is not among the result's columns (" + describeColumns(rows) + ")");
            }
        }
    }

    /** Gives each column of {@code rows} the comment of the table's column of the same name. */
    Dataset<Row> copyComments(Dataset<Row> rows) {
        StructType schema = read().schema();
        return rows.select(Arrays.stream(rows.columns())
                .map(name -> {
                    MetadataBuilder metadata = new MetadataBuilder();
                    findField(schema, name)
                            .filter(field -> field.getComment().isDefined())
                            .ifPresent(field -> metadata.putString(
                                    "comment", field.getComment().get()));
                    return getColumn(name).as(name, metadata.build());
                })
                .toArray(Column[]::new));
    }

    static Dataset<Row> selectColumns(Dataset<Row> rows, Stream<String> columnNames) {
        return rows.select(columnNames.map(ExistingTable::getColumn).toArray(Column[]::new));
    }

    /** The refusal for a table that can keep its definition only if its columns stay, for this {@code reason}. */
    UserError createColumnRefusal(Dataset<Row> rows, String reason) {
        return createRefusal("its columns (" + describeColumns(read()) + ") differ from the result's ("
                + describeColumns(rows) + "), and " + reason);
    }

    UserError createRefusal(String reason) {
        return new UserError("--output " + location + " cannot be replaced: " + reason
                + ". The table is unchanged. Drop it first, or choose another --output.");
    }

    private static Column getColumn(String name) {
        return functions.col(quote(List.of(name)));
    }

    private static Optional<StructField> findField(StructType schema, String name) {
        return Arrays.stream(schema.fields())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Compares names and types, but not nullability. */
    private static boolean containsField(StructType schema, StructField expected) {
        return Arrays.stream(schema.fields())
                .anyMatch(field -> describeField(field).equalsIgnoreCase(describeField(expected)));
    }

    private static String describeField(StructField field) {
        return field.name() + " " + field.dataType().catalogString();
    }

    private static String describeColumns(Dataset<Row> rows) {
        return Arrays.stream(rows.schema().fields())
                .map(ExistingTable::describeField)
                .collect(Collectors.joining(", "));
    }
}
