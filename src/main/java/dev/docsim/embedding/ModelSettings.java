package dev.docsim.embedding;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.docsim.UserError;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * What sentence-transformers does around a model's network.
 *
 * @param maxTokens how much of a text is read
 * @param firstToken whether a text's vector is that of its first token, and not the mean of all
 */
public record ModelSettings(int maxTokens, boolean lowerCase, boolean firstToken) implements Serializable {
    /** Those of all-MiniLM-L6-v2, for a model that states none. */
    private static final ModelSettings DEFAULT = new ModelSettings(256, false, false);

    private static final String MODULES = "modules.json";

    /** An ONNX copy often lacks these files, and then its original has them. */
    static ModelSettings of(ModelSource model) throws IOException {
        ModelSource source =
                model.read(MODULES).isPresent() ? model : model.original().orElse(model);
        boolean firstToken = DEFAULT.firstToken;
        for (JsonNode module : json(source, MODULES)) {
            String type = StringUtils.substringAfterLast(module.path("type").asText(), '.');
            if (type.equals("Pooling") && module.path("path").asText().matches("\\w+")) {
                firstToken = poolsFirstToken(source, module.path("path").asText() + "/config.json");
            } else if (!type.equals("Transformer") && !type.equals("Normalize")) {
                throw unsupported(source, "a " + type + " module");
            }
        }
        JsonNode config = json(source, "sentence_bert_config.json");
        // Newer releases of sentence-transformers save the limit with the tokenizer.
        int maxTokens = config.isMissingNode() || config.path("max_seq_length").isInt()
                ? config.path("max_seq_length").asInt(DEFAULT.maxTokens)
                : (int) Math.min(
                        1 << 13,
                        json(source, "tokenizer_config.json")
                                .path("model_max_length")
                                .asDouble(DEFAULT.maxTokens));
        return new ModelSettings(maxTokens, config.path("do_lower_case").asBoolean(), firstToken);
    }

    private static boolean poolsFirstToken(ModelSource source, String file) throws IOException {
        JsonNode config = json(source, file);
        List<String> modes = new ArrayList<>();
        config.fieldNames().forEachRemaining(key -> {
            if (key.equals("pooling_mode")) {
                modes.add(config.get(key).asText());
            } else if (key.startsWith("pooling_mode_") && config.get(key).asBoolean()) {
                modes.add(key.replaceFirst("^pooling_mode_(.*?)(_tokens?)?$", "$1"));
            }
        });
        String mode = modes.isEmpty() ? "mean" : String.join(" and ", modes);
        if (!mode.equals("mean") && !mode.equals("cls")) {
            throw unsupported(source, mode + " pooling");
        }
        return mode.equals("cls");
    }

    private static JsonNode json(ModelSource source, String file) throws IOException {
        Optional<byte[]> content = source.read(file);
        try {
            return content.isEmpty() ? MissingNode.getInstance() : new ObjectMapper().readTree(content.get());
        } catch (JsonProcessingException e) {
            throw new UserError(file + " of the model " + source.name() + " is not valid JSON. Get the model again.");
        }
    }

    private static UserError unsupported(ModelSource source, String part) {
        return new UserError("The model " + source.name() + " has " + part + ", which docsim does not run. "
                + "Compute its vectors yourself, and name them with --embedding-column.");
    }
}
