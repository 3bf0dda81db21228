package dev.docsim.output.format;

import dev.docsim.result.Column;
import java.util.List;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** A result's columns in Parquet's terms. */
final class ParquetSchema {
    private ParquetSchema() {}

    static MessageType of(List<Column> columns) {
        return new MessageType(
                "docsim", columns.stream().map(ParquetSchema::type).toList());
    }

    private static Type type(Column column) {
        return switch (column.type()) {
            case TEXT, LITERAL, CELL -> column.content().toParquetField(column.name());
            case INTEGER -> Types.optional(PrimitiveTypeName.INT64).named(column.name());
            case WEIGHT -> Types.optional(PrimitiveTypeName.FLOAT).named(column.name());
            case SCORE, NUMBER -> Types.optional(PrimitiveTypeName.DOUBLE).named(column.name());
        };
    }
}
