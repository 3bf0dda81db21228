package dev.docsim.input.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.docsim.input.document.DeclaredType;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A value of JSON or Parquet that may hold others. A dotted column name, such as {@code meta.body}, is a path into it.
 */
public sealed interface NestedValue {
    /** Null is a scalar with an empty text and no declared type. */
    record Scalar(String text, DeclaredType type) implements NestedValue {
        public static final Scalar NULL = new Scalar("", DeclaredType.NONE);

        public boolean isNull() {
            return equals(NULL);
        }

        /** Returns the text that docsim compares, in which bytes are decoded as UTF-8. */
        String toCellText() {
            return type == DeclaredType.BINARY ? new String(Base64.getDecoder().decode(text), UTF_8) : text;
        }
    }

    record Items(List<NestedValue> items) implements NestedValue {}

    record Fields(Map<String, NestedValue> fields) implements NestedValue {}

    /** The values at a path, which may be empty. A list on the way gives those of each of its items. */
    default Stream<NestedValue> select(String path) {
        if (this instanceof Items list) {
            return list.items().stream().flatMap(item -> item.select(path));
        }
        if (path.isEmpty()) {
            return Stream.of(this);
        }
        return this instanceof Fields object
                ? object.fields().entrySet().stream()
                        .flatMap(field -> ColumnSelection.pathBelow(field.getKey(), path).stream()
                                .flatMap(field.getValue()::select))
                : Stream.empty();
    }

    /** Parses what {@link #toJson} wrote. Throws an {@link IllegalArgumentException} for any other text. */
    static NestedValue parse(String json) {
        try (JsonParser parser = JsonObjects.JSON.createParser(json)) {
            parser.nextToken();
            return JsonObjects.readValue(parser, DeclaredType.TEXT);
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** Returns the value at {@code path}, or a null scalar. Unlike {@link #select}, it keeps the lists on the way. */
    default NestedValue project(String path) {
        if (path.isEmpty()) {
            return this;
        }
        if (this instanceof Items list) {
            return new Items(
                    list.items().stream().map(item -> item.project(path)).toList());
        }
        if (!(this instanceof Fields object)) {
            return Scalar.NULL;
        }
        NestedValue exact = object.fields().get(path);
        return exact != null
                ? exact
                : object.fields().entrySet().stream()
                        .flatMap(field ->
                                ColumnSelection.pathBelow(field.getKey(), path).map(field.getValue()::project).stream())
                        .findFirst()
                        .orElse(Scalar.NULL);
    }

    /** All the scalars in this value, at any depth. */
    default Stream<Scalar> scalars() {
        if (this instanceof Scalar scalar) {
            return Stream.of(scalar);
        }
        Collection<NestedValue> children = this instanceof Items list
                ? list.items()
                : ((Fields) this).fields().values();
        return children.stream().flatMap(NestedValue::scalars);
    }

    /** Returns a scalar's text, or the JSON of any other value. */
    default String toText() {
        return this instanceof Scalar scalar ? scalar.text() : toJson();
    }

    default String toJson() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonObjects.JSON.createGenerator(text)) {
            write(this, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(NestedValue value, JsonGenerator json) throws IOException {
        if (value instanceof Fields object) {
            json.writeStartObject();
            for (Map.Entry<String, NestedValue> field : object.fields().entrySet()) {
                json.writeFieldName(field.getKey());
                write(field.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof Items list) {
            json.writeStartArray();
            for (NestedValue item : list.items()) {
                write(item, json);
            }
            json.writeEndArray();
        } else {
            writeScalar((Scalar) value, json);
        }
    }

    private static void writeScalar(Scalar scalar, JsonGenerator json) throws IOException {
        Cell cell = Cell.of(scalar);
        if (cell.kind() == Cell.Kind.NULL) {
            json.writeNull();
        } else if (cell.isBoolean()) {
            json.writeBoolean(Boolean.parseBoolean(cell.text()));
        } else if (cell.kind() == Cell.Kind.LITERAL) {
            json.writeNumber(cell.text());
        } else {
            json.writeString(cell.text());
        }
    }
}
