package dev.docsim.input.table;

import java.io.Serializable;
import java.util.List;

/**
 * What a row's source states about its columns. Rows share instances.
 *
 * @param parquetSchema the declared types, {@linkplain ParquetTypes#encode encoded}; empty if there are none
 * @param pathColumns the columns that are paths into a nested field, and no fields of the source
 */
public record RowSchema(String parquetSchema, List<String> pathColumns) implements Serializable {
    static final RowSchema NONE = new RowSchema("", List.of());
}
