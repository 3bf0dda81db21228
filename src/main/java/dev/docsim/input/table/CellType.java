package dev.docsim.input.table;

import java.io.Serializable;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.schema.Type;

/**
 * The type of a column of {@link Cell}s.
 *
 * @param scalarType the type that was inferred from the cells; {@code TEXT} if there is a {@code parquetSchema}
 * @param parquetSchema a declared or nested type, as an {@linkplain ParquetTypes#encode encoded} schema of one field;
 *     otherwise empty
 */
public record CellType(ColumnType scalarType, String parquetSchema) implements Serializable {
    public static final CellType TEXT = of(ColumnType.TEXT);

    public static CellType of(ColumnType scalarType) {
        return new CellType(scalarType, "");
    }

    static CellType of(Type field) {
        return ParquetTypes.isString(field) ? TEXT : new CellType(ColumnType.TEXT, ParquetTypes.encode(List.of(field)));
    }

    public Type toParquetField(String name) {
        return parquetSchema.isEmpty()
                ? ParquetTypes.createField(name, scalarType)
                : ParquetTypes.normalize(ParquetTypes.decode(parquetSchema).getType(0), name);
    }

    /** The form in a job's state, which has no spaces. */
    public String encode() {
        return scalarType.name() + (parquetSchema.isEmpty() ? "" : ":" + parquetSchema);
    }

    public static CellType decode(String encoded) {
        return new CellType(
                ColumnType.valueOf(StringUtils.substringBefore(encoded, ":")),
                StringUtils.substringAfter(encoded, ":"));
    }
}
