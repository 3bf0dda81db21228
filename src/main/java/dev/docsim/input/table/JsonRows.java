package dev.docsim.input.table;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.docsim.input.document.Decoding;
import dev.docsim.input.file.SourceLocation;
import java.io.BufferedReader;
import java.io.IOException;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/** A JSON file: an array of objects, or objects one after another, as Spark writes its {@code .json} parts. */
final class JsonRows implements RowReader {
    private final String file;
    private final Decoding decoding;
    private final JsonParser parser;
    private final JsonObjects objects;

    JsonRows(String file, Decoding.Bytes bytes, Decoding decoding, ColumnSelection columns) throws IOException {
        this.file = file;
        this.decoding = decoding;
        BufferedReader text = new BufferedReader(decoding.reader(bytes));
        text.mark(1);
        if (text.read() != ByteOrderMark.UTF_BOM) {
            text.reset();
        }
        parser = JsonObjects.JSON.createParser(text);
        objects = new JsonObjects(columns);
    }

    @Override
    public @Nullable Row next() throws IOException {
        try {
            JsonToken token = parser.nextToken();
            while (token == JsonToken.END_ARRAY
                    || (token == JsonToken.START_ARRAY
                            && parser.getParsingContext().getParent().inRoot())) {
                token = parser.nextToken();
            }
            if (token == null) {
                return null;
            }
            Row row = objects.read(new SourceLocation(file, position()), parser);
            String fault = decoding.fault(String.join(" ", row.cells()));
            return fault == null ? row : Row.broken(row.location(), fault);
        } catch (JsonProcessingException e) {
            throw new IOException(JsonObjects.describe(e), e);
        }
    }

    @Override
    public long position() {
        return parser.currentLocation().getLineNr();
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
