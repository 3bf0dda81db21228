package dev.docsim.input.table;

import static java.util.stream.Collectors.joining;

import dev.docsim.UserError;
import dev.docsim.engine.Storage;
import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.file.SourceFile;
import dev.docsim.input.file.SourceLocation;
import dev.docsim.input.table.NestedValue.Scalar;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file, of which only the wanted columns are read.
 *
 * <p>Spark SQL reads about as fast, but would add 4 s to a run just to start.
 */
final class ParquetRows implements RowReader {
    private final String file;
    private final ParquetRecords reader;
    private final ColumnSelection columns;
    private final List<String> names;
    private final RowBuilder row;
    private final MessageType projection;
    private final List<String> unannotatedStrings;

    private final long end;
    private long rowsRead;

    ParquetRows(Storage storage, FilePiece piece, ColumnSelection columns) throws IOException {
        SourceFile source = piece.file();
        file = source.display();
        this.columns = columns;
        reader = new ParquetRecords(storage, source);
        MessageType schema = reader.schema();
        names = schema.getFields().stream().map(Type::getName).toList();
        boolean hasUnannotatedStrings = schema.getFields().stream()
                .anyMatch(field -> columns.isText(field.getName()) && isUnannotatedBinary(field));
        projection = new MessageType(
                schema.getName(),
                schema.getFields().stream()
                        .filter(field -> columns.wantsAnyOf(field.getName()))
                        .toList());
        // Impala and old Hive versions do not mark their strings, which shows in the text column.
        unannotatedStrings = projection.getFields().stream()
                .filter(field -> hasUnannotatedStrings && isUnannotatedBinary(field))
                .map(Type::getName)
                .toList();
        row = new RowBuilder(
                columns,
                ParquetTypes.encode(projection.getFields().stream()
                        .map(field -> unannotatedStrings.contains(field.getName())
                                ? ParquetTypes.createField(field.getName(), ColumnType.TEXT)
                                : ParquetTypes.normalize(field, field.getName()))
                        .toList()));
        try {
            columns.checkWithPaths(file, names);
        } catch (UserError e) {
            reader.close();
            throw e;
        }
        reader.project(projection);
        rowsRead = reader.skipGroupsWithin(piece.from());
        end = piece.whole() ? Long.MAX_VALUE : piece.to();
    }

    private static boolean isUnannotatedBinary(Type field) {
        return field instanceof PrimitiveType primitive
                && primitive.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BINARY
                && !field.isRepetition(Type.Repetition.REPEATED)
                && field.getLogicalTypeAnnotation() == null;
    }

    private NestedValue readValue(Group record, String name) {
        if (!projection.containsField(name)) {
            return Scalar.NULL;
        }
        int field = projection.getFieldIndex(name);
        if (!unannotatedStrings.contains(name) || record.getFieldRepetitionCount(field) == 0) {
            return ParquetValues.of(record, field);
        }
        String text = record.getString(field, 0);
        if (columns.mayCarry(name) && !Binary.fromString(text).equals(record.getBinary(field, 0))) {
            throw new UserError(new SourceLocation(file, rowsRead + 1) + ": its '" + name + "' is not valid UTF-8. "
                    + "Give the text column a string type, so that other binary columns are read as bytes.");
        }
        return new Scalar(text, DeclaredType.TEXT);
    }

    @Override
    public @Nullable Row next() throws IOException {
        Group record = rowsRead < end ? reader.next() : null;
        if (record == null) {
            return null;
        }

        row.clear();
        for (String name : names) {
            float[] numbers =
                    columns.isOnlyVector(name) ? ParquetValues.numbers(record, projection.getFieldIndex(name)) : null;
            if (numbers != null) {
                row.addVector(name, numbers);
                continue;
            }
            NestedValue value = readValue(record, name);
            row.addValue(
                    name, value, () -> value.scalars().map(Scalar::toCellText).collect(joining(", ")));
        }
        return row.build(new SourceLocation(file, ++rowsRead));
    }

    @Override
    public long position() {
        return rowsRead == 0 ? 0 : rowsRead + 1;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
