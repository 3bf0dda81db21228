package dev.docsim.input.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.docsim.input.document.DeclaredType;
import dev.docsim.input.file.Limits;
import dev.docsim.input.file.SourceLocation;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes rows of JSON objects. A number keeps its spelling, and null is an empty cell. Not thread-safe. */
final class JsonObjects {
    private static final int MAX_DEPTH = 1000;

    static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.MAX_DOCUMENT_SIZE)
                    .maxNestingDepth(MAX_DEPTH)
                    .build())
            .build();

    private final ColumnSelection columns;
    private final RowBuilder row;

    JsonObjects(ColumnSelection columns) {
        this.columns = columns;
        row = new RowBuilder(columns, "");
    }

    /** The row on one line of JSON Lines. */
    @Nullable
    Row parseLine(SourceLocation location, String line) throws IOException {
        if (line.isBlank()) {
            return null;
        }
        try (JsonParser parser = JSON.createParser(line)) {
            parser.nextToken();
            Row first = readFields(location, parser).withOriginal(columns.originals() ? line.strip() : "");
            return parser.nextToken() == null ? first : Row.broken(location, "the line holds more than one JSON value");
        } catch (JsonProcessingException e) {
            return Row.broken(location, describe(e));
        }
    }

    static String describe(JsonProcessingException e) {
        return e instanceof StreamConstraintsException
                ? "it passes a limit for JSON: nesting " + MAX_DEPTH + " deep, or a string of 100 MB"
                : "it is not valid JSON: " + e.getOriginalMessage().replaceFirst("(?s)(: | \\(start|\n).*", "");
    }

    /** Reads the value that the parser has just entered. */
    Row read(SourceLocation location, JsonParser parser) throws IOException {
        if (!columns.originals()) {
            return readFields(location, parser);
        }
        StringWriter json = new StringWriter();
        try (JsonGenerator copy = JSON.createGenerator(json)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                if (token.isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
                depth += Boolean.compare(token.isStructStart(), token.isStructEnd());
            } while (depth > 0 && parser.nextToken() != null);
        }
        return requireNonNull(parseLine(location, json.toString()));
    }

    private Row readFields(SourceLocation location, JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            parser.skipChildren();
            return Row.broken(location, "it is not a JSON object, such as {\"id\": …, \"text\": …}");
        }
        row.clear();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken().isScalarValue()) {
                row.add(name, columns.wants(name) ? text(parser) : "", type(parser, DeclaredType.TEXT_OR_TIME));
            } else if (parser.isExpectedStartArrayToken() && columns.isOnlyVector(name)) {
                row.addVector(name, numbers(parser));
            } else if (columns.wantsAnyOf(name)) {
                NestedValue value = readValue(parser, DeclaredType.TEXT_OR_TIME);
                row.addNested(name, value, value::toJson);
            } else {
                row.add(name, "", DeclaredType.NONE);
                parser.skipChildren();
            }
        }
        return row.build(location);
    }

    /** Any other item becomes NaN. */
    private static float[] numbers(JsonParser parser) throws IOException {
        FloatArrayList numbers = new FloatArrayList();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            numbers.add(parser.currentToken().isNumeric() ? (float) parser.getDoubleValue() : Float.NaN);
            parser.skipChildren();
        }
        return numbers.toFloatArray();
    }

    /** Reads the value that {@code parser} has just entered. Its strings get the {@code stringType}. */
    static NestedValue readValue(JsonParser parser, DeclaredType stringType) throws IOException {
        JsonToken start = parser.currentToken();
        if (start.isScalarValue()) {
            return new NestedValue.Scalar(text(parser), type(parser, stringType));
        }
        List<NestedValue> items = new ArrayList<>();
        Map<String, NestedValue> fields = new LinkedHashMap<>();
        while (!parser.nextToken().isStructEnd()) {
            if (start == JsonToken.START_ARRAY) {
                items.add(readValue(parser, stringType));
            } else {
                String name = parser.currentName();
                parser.nextToken();
                fields.merge(
                        name,
                        readValue(parser, stringType),
                        (first, second) -> new NestedValue.Items(List.of(first, second)));
            }
        }
        return start == JsonToken.START_ARRAY ? new NestedValue.Items(items) : new NestedValue.Fields(fields);
    }

    private static String text(JsonParser parser) throws IOException {
        String text = parser.getText();
        // Python writes a missing value as NaN.
        boolean nan = parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT) && text.equals("NaN");
        return nan || parser.hasToken(JsonToken.VALUE_NULL) ? "" : text;
    }

    private static DeclaredType type(JsonParser parser, DeclaredType stringType) {
        return parser.hasToken(JsonToken.VALUE_STRING) ? stringType : DeclaredType.NONE;
    }
}
