package dev.docsim.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.UserError;
import java.io.IOException;
import java.io.Serializable;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A model in memory, which the driver can send to the executors. It is data only: a graph of ONNX's own operators, and
 * a tokenizer's tables.
 *
 * @param revision the hub's commit, or for a folder the start of the digest
 * @param digest of all that a text's vector depends on
 */
@SuppressWarnings("ArrayRecordComponent")
public record EmbeddingModel(
        String name, String revision, String digest, byte[] network, byte[] tokenizer, ModelSettings settings)
        implements Serializable {
    private static final List<String> QUANTIZED =
            List.of("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model_quint8_avx2.onnx");
    private static final List<String> FLOAT32 = List.of("onnx/model.onnx", "model.onnx");

    public static EmbeddingModel read(ModelSource source, ModelChoice choice) throws IOException {
        byte[] tokenizer = source.read("tokenizer.json")
                .orElseThrow(() -> new UserError("The model " + source.name() + " has no tokenizer.json. Name a "
                        + "sentence-transformers model with ONNX weights, such as Xenova/all-MiniLM-L6-v2."));
        Optional<byte[]> found = choice.quantized() ? first(source, QUANTIZED) : Optional.empty();
        found = found.isPresent() ? found : first(source, FLOAT32);
        found = found.isPresent() ? found : first(source, QUANTIZED);
        byte[] network = found.orElseThrow(() -> new UserError("The model " + source.name()
                + " has no onnx/model.onnx. Name an ONNX copy of it, as Xenova/all-MiniLM-L6-v2 is of "
                + "all-MiniLM-L6-v2, or a folder that it was exported to."));
        ModelSettings settings = ModelSettings.of(source);
        MessageDigest all = DigestUtils.getSha256Digest();
        List.of(network, tokenizer, settings.toString().getBytes(UTF_8)).forEach(all::update);
        String digest = HexFormat.of().formatHex(all.digest());
        String revision = source.commit().orElse("sha256-" + digest.substring(0, 16));
        if (source.commit().isEmpty() && choice.revision() != null && !revision.equals(choice.revision())) {
            throw new UserError("The model in " + source.name() + " is at revision " + revision + ", not "
                    + choice.revision() + ". Name the right folder with --model.");
        }
        return new EmbeddingModel(source.name(), revision, digest, network, tokenizer, settings);
    }

    private static Optional<byte[]> first(ModelSource source, List<String> files) throws IOException {
        Optional<byte[]> content = Optional.empty();
        for (int i = 0; i < files.size() && content.isEmpty(); i++) {
            content = source.read(files.get(i));
        }
        return content;
    }
}
