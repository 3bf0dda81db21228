package dev.docsim.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.input.document.DecodingReport;
import dev.docsim.input.document.Document;
import dev.docsim.input.document.DocumentInfo;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SourceLocation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch of documents as bytes, for the shuffle. Java serialization takes over four times as long for short texts.
 */
@SuppressWarnings("EnumOrdinal")
public final class DocumentCodec {
    private static final Side[] SIDES = Side.values();
    private static final Document.Form[] FORMS = Document.Form.values();

    private DocumentCodec() {}

    public static byte[] encode(List<Document> documents) {
        List<byte[]> fields = new ArrayList<>();
        for (Document document : documents) {
            DocumentInfo info = document.info();
            fields.add(ByteBuffer.allocate(30)
                    .put((byte) info.side().ordinal())
                    .put((byte) document.form().ordinal())
                    .putLong(info.location().line())
                    .putInt(info.cells().size())
                    .putLong(info.pairRow())
                    .putLong(info.stratum())
                    .array());
            fields.add(info.id().getBytes(UTF_8));
            fields.add(info.label().getBytes(UTF_8));
            fields.add(info.title().getBytes(UTF_8));
            fields.add(info.location().file().getBytes(UTF_8));
            fields.add(info.decoding().pack().getBytes(UTF_8));
            info.cells().forEach(cell -> fields.add(cell.getBytes(UTF_8)));
            fields.add(document.content());
            fields.add(document.secondText());
            fields.add(pack(document.embedding()));
        }
        ByteBuffer out = ByteBuffer.allocate(
                fields.stream().mapToInt(field -> Integer.BYTES + field.length).sum());
        fields.forEach(field -> out.putInt(field.length).put(field));
        return out.array();
    }

    public static void decode(byte[] batch, List<Document> documents) {
        ByteBuffer in = ByteBuffer.wrap(batch);
        String lastFile = "";
        while (in.hasRemaining()) {
            ByteBuffer numbers = ByteBuffer.wrap(bytes(in));
            Side side = SIDES[numbers.get()];
            Document.Form form = FORMS[numbers.get()];
            String id = string(in);
            String label = string(in);
            String title = string(in);
            String file = string(in);
            lastFile = file.equals(lastFile) ? lastFile : file;
            SourceLocation location = new SourceLocation(lastFile, numbers.getLong());
            DecodingReport decoding = DecodingReport.unpack(string(in));
            String[] cells = new String[numbers.getInt()];
            Arrays.setAll(cells, i -> string(in));
            documents.add(new Document(
                    new DocumentInfo(
                            id,
                            side,
                            numbers.getLong(),
                            label,
                            title,
                            List.of(cells),
                            numbers.getLong(),
                            location,
                            decoding),
                    form,
                    bytes(in),
                    bytes(in),
                    unpack(bytes(in))));
        }
    }

    /** Null is a single byte. */
    static byte[] pack(float @Nullable [] vector) {
        if (vector == null) {
            return new byte[1];
        }
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
        bytes.asFloatBuffer().put(vector);
        return bytes.array();
    }

    private static float @Nullable [] unpack(byte[] bytes) {
        float[] vector = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
        return bytes.length == 1 ? null : vector;
    }

    private static String string(ByteBuffer in) {
        return new String(bytes(in), UTF_8);
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }
}
