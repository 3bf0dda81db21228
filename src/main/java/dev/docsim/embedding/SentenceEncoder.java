package dev.docsim.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.docsim.UserError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;

/**
 * Runs a model. Each text goes through alone: a quantized model scales by its whole batch, so a text's vector would
 * otherwise depend on its neighbours. Safe for many threads, each of which uses one core.
 */
public final class SentenceEncoder {
    static {
        // Without these, DJL's tokenizer contacts the cloud's metadata address and a telemetry host.
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
    }

    /** Far more than a token has on average. The rest of a long text is not worth tokenizing. */
    private static final int CHARACTERS_PER_TOKEN = 20;

    /** By their models' digests. They hold native memory, and last as long as the process. */
    private static final Map<String, SentenceEncoder> LOADED = new ConcurrentHashMap<>();

    private final OrtEnvironment runtime = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    private final String name;
    private final ModelSettings settings;
    private final HuggingFaceTokenizer tokenizer;
    private final OrtSession session;

    public static SentenceEncoder of(EmbeddingModel model) {
        return LOADED.computeIfAbsent(model.digest(), digest -> new SentenceEncoder(model));
    }

    private SentenceEncoder(EmbeddingModel model) {
        name = model.name();
        settings = model.settings();
        String length = Integer.toString(settings.maxTokens());
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            runtime.setTelemetry(false);
            tokenizer = HuggingFaceTokenizer.newInstance(
                    new ByteArrayInputStream(model.tokenizer()),
                    Map.of("padding", "false", "truncation", "true", "maxLength", length, "modelMaxLength", length));
            options.setIntraOpNumThreads(1);
            session = runtime.createSession(model.network(), options);
        } catch (OrtException | IOException | RuntimeException e) {
            throw cannotRun(e);
        }
    }

    /** Of length 1, or empty for a blank text. */
    public Embedding embed(String text) {
        String whole = text.strip();
        if (whole.isEmpty()) {
            return Embedding.NONE;
        }
        int read = CHARACTERS_PER_TOKEN * settings.maxTokens();
        Encoding tokens = tokenize(StringUtils.left(whole, read));
        // Only long runs of spaces or of unknown characters leave so few tokens.
        while (read < whole.length() && !tokens.exceedMaxLength()) {
            read = (int) Math.min(whole.length(), 8L * read);
            tokens = tokenize(StringUtils.left(whole, read));
        }
        if (tokens.getIds().length == 0) {
            return Embedding.NONE;
        }
        Embedding pooled = Embedding.of(run(tokens));
        float[] unit = pooled.values();
        double norm = pooled.norm();
        for (int i = 0; i < unit.length; i++) {
            unit[i] = (float) (unit[i] / norm);
        }
        return new Embedding(unit, tokens.exceedMaxLength());
    }

    private Encoding tokenize(String text) {
        // The tokenizer takes only whole characters, and a cut or a damaged file can leave half of one.
        String wellFormed = new String(text.getBytes(UTF_8), UTF_8);
        return tokenizer.encode(settings.lowerCase() ? wellFormed.toLowerCase(Locale.ROOT) : wellFormed);
    }

    private float[] run(Encoding tokens) {
        Map<String, long[]> known = Map.of(
                "input_ids", tokens.getIds(),
                "attention_mask", tokens.getAttentionMask(),
                "token_type_ids", tokens.getTypeIds());
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            for (Map.Entry<String, long[]> input : known.entrySet()) {
                if (session.getInputNames().contains(input.getKey())) {
                    inputs.put(input.getKey(), OnnxTensor.createTensor(runtime, new long[][] {input.getValue()}));
                }
            }
            try (OrtSession.Result outputs = session.run(inputs)) {
                return pool((OnnxTensor) outputs.get(0));
            }
        } catch (OrtException e) {
            throw cannotRun(e);
        } finally {
            OnnxValue.close(inputs);
        }
    }

    /** The output has a vector for each token, or one for the text. Their sum has the direction of their mean. */
    private float[] pool(OnnxTensor output) {
        long[] shape = output.getInfo().getShape();
        float[] sums = new float[(int) shape[shape.length - 1]];
        FloatBuffer values = output.getFloatBuffer();
        do {
            for (int i = 0; i < sums.length; i++) {
                sums[i] += values.get();
            }
        } while (values.hasRemaining() && !settings.firstToken());
        return sums;
    }

    private UserError cannotRun(Exception e) {
        String cause = Objects.toString(e.getMessage()).lines().findFirst().orElse("");
        return new UserError("The model " + name + " cannot be run: " + StringUtils.abbreviate(cause, 200)
                + " Get its files again, or name another with --model.");
    }
}
