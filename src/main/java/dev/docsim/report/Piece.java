package dev.docsim.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.Locale;

/**
 * Some of a page's data, as a script that hands it over. A page that is opened from a file may load scripts, but no
 * JSON.
 *
 * @param script empty once it has been written to its file
 */
@SuppressWarnings("ArrayRecordComponent")
record Piece(String name, byte[] script, long size) implements Serializable {
    static final String FOLDER = "report";
    static final String INDEX = "index";

    private static final JsonFactory JSON = new JsonFactory();

    interface Content {
        void writeTo(JsonGenerator json) throws IOException;
    }

    /** The {@code part} is {@link #INDEX}, or the number of a run of the partition's documents. */
    static Piece of(int partition, Object part, Content content) throws IOException {
        String name = String.format(Locale.ROOT, "%s/part-%05d.%s.js", FOLDER, partition, part);
        ByteArrayOutputStream script = new ByteArrayOutputStream(1 << 16);
        script.write(("receivePiece(\"" + name + "\", ").getBytes(UTF_8));
        try (JsonGenerator json = JSON.createGenerator(script)) {
            content.writeTo(json);
        }
        script.write(");\n".getBytes(UTF_8));
        return new Piece(name, script.toByteArray(), script.size());
    }

    Piece withoutScript() {
        return new Piece(name, new byte[0], size);
    }
}
