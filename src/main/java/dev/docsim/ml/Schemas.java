package dev.docsim.ml;

import dev.docsim.UserError;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Checks on the columns that callers name. */
final class Schemas {
    private Schemas() {}

    /** Returns a column's type, and refuses a missing or unsuitable column. {@code wanted} words the message. */
    static DataType require(StructType schema, String name, Predicate<DataType> suits, String wanted) {
        List<StructField> found = named(schema, name);
        if (found.size() != 1) {
            throw new UserError(
                    "There is " + (found.isEmpty() ? "no" : "more than one") + " column '" + name + "' for " + wanted
                            + ". The columns are: " + String.join(", ", schema.fieldNames()) + ". Name or rename one.");
        }
        DataType type = found.get(0).dataType();
        if (!suits.test(type)) {
            throw new UserError("The column '" + name + "' is of type " + type.simpleString()
                    + ". Name or make a column of " + wanted + ".");
        }
        return type;
    }

    static StructType append(StructType schema, StructField field) {
        if (!named(schema, field.name()).isEmpty()) {
            throw new UserError("The column '" + field.name() + "' exists. Set another outputCol.");
        }
        return schema.add(field);
    }

    /** As Spark resolves names, which by default ignores case. */
    private static List<StructField> named(StructType schema, String name) {
        boolean caseSensitive = SQLConf.get().caseSensitiveAnalysis();
        return Stream.of(schema.fields())
                .filter(field ->
                        caseSensitive ? field.name().equals(name) : field.name().equalsIgnoreCase(name))
                .toList();
    }

    /** The column of exactly this name, dots and all. */
    static Column column(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }
}
