package dev.docsim.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import dev.docsim.Fixtures;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A model whose network looks each of the words w0 to w199 up in a random table, so that tests need no download. */
public record TinyModel(long seed) {
    public static final int SIZE = 8;
    public static final int MAX_TOKENS = 12;
    private static final int WORDS = 200;

    /** The last row is that of any other word. */
    private float[] table() {
        Random random = new Random(seed);
        float[] table = new float[(WORDS + 1) * SIZE];
        for (int i = 0; i < table.length; i++) {
            table[i] = (float) random.nextGaussian();
        }
        return table;
    }

    /** What the model should give, up to its length. */
    public double[] vector(String text) {
        float[] table = table();
        double[] sum = new double[SIZE];
        Arrays.stream(text.strip().split("\\s+"))
                .filter(word -> !word.isEmpty())
                .limit(MAX_TOKENS)
                .mapToInt(word -> word.matches("w(0|[1-9]\\d?|1\\d\\d)") ? Integer.parseInt(word.substring(1)) : WORDS)
                .forEach(row -> Arrays.setAll(sum, i -> sum[i] + table[row * SIZE + i]));
        return sum;
    }

    public Path folder() {
        Path folder = Fixtures.scratch().resolve("model");
        files().forEach((name, content) -> Fixtures.write(folder.resolve(name), content));
        return folder;
    }

    public Map<String, byte[]> files() {
        ObjectNode tokenizer = new ObjectMapper().createObjectNode().put("version", "1.0");
        tokenizer.putObject("pre_tokenizer").put("type", "WhitespaceSplit");
        ObjectNode words = tokenizer
                .putObject("model")
                .put("type", "WordLevel")
                .put("unk_token", "?")
                .putObject("vocab");
        for (int word = 0; word <= WORDS; word++) {
            words.put(word < WORDS ? "w" + word : "?", word);
        }
        return Map.of(
                "tokenizer.json", tokenizer.toString().getBytes(UTF_8),
                "sentence_bert_config.json", ("{\"max_seq_length\": " + MAX_TOKENS + "}").getBytes(UTF_8),
                "onnx/model.onnx", network());
    }

    /** The numbers are those of the fields in onnx.proto. */
    private byte[] network() {
        ByteBuffer values = ByteBuffer.allocate(Float.BYTES * table().length).order(ByteOrder.LITTLE_ENDIAN);
        values.asFloatBuffer().put(table());
        ByteString table = message(1, WORDS + 1, 1, SIZE, 2, 1, 8, "table", 9, ByteString.copyFrom(values));
        ByteString lookUp = message(1, "table", 1, "input_ids", 2, "vectors", 4, "Gather");
        ByteString input = message(1, "input_ids", 2, message(1, message(1, 7)));
        ByteString output = message(1, "vectors", 2, message(1, message(1, 1)));
        ByteString graph = message(1, lookUp, 2, "tiny", 5, table, 11, input, 12, output);
        return message(1, 8, 7, graph, 8, message(2, 13)).toByteArray();
    }

    private static ByteString message(Object... numbersAndValues) {
        UnknownFieldSet.Builder message = UnknownFieldSet.newBuilder();
        List<Object> items = List.of(numbersAndValues);
        for (int at = 0; at < items.size(); at += 2) {
            Object value = items.get(at + 1);
            Field.Builder field = value instanceof Integer number
                    ? Field.newBuilder().addVarint(number)
                    : Field.newBuilder()
                            .addLengthDelimited(
                                    value instanceof String text ? ByteString.copyFromUtf8(text) : (ByteString) value);
            message.mergeField((Integer) items.get(at), field.build());
        }
        return message.build().toByteString();
    }
}
