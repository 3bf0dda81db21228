package dev.docsim.method;

import dev.docsim.UserError;
import dev.docsim.embedding.ModelChoice;
import dev.docsim.meaning.Aggregate;
import dev.docsim.measure.Measures;
import dev.docsim.measure.Scoring;
import dev.docsim.option.Options;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An embedding's part in a method. The score is (1 − weight) × the score without it + weight × the embeddings' cosine.
 * Where one of those two is undefined, it counts as 0.
 *
 * @param model null if the input has the vectors
 * @param weight above 0
 */
public record EmbeddingBlend(@Nullable ModelChoice model, double weight) implements Serializable {
    /** Null if no embedding counts. */
    public static @Nullable EmbeddingBlend of(Options options) {
        if (options.isGiven(MethodOptions.MODEL) && options.isGiven(MethodOptions.EMBEDDING_COLUMN)) {
            throw new UserError("--model and --embedding-column each give the embeddings. Leave one of them out.");
        }
        double weight = options.get(MethodOptions.EMBEDDING_WEIGHT);
        if (!isNamed(options) || weight == 0) {
            return null;
        }
        if (!canBlendInto(options.get(MethodOptions.MEASURE))) {
            throw new UserError("An embedding blends into cosine and alignment only, not into --measure "
                    + options.text(MethodOptions.MEASURE) + ". Use --measure cosine, or --embedding-weight 0.");
        }
        ModelChoice model = options.text(MethodOptions.EMBEDDING_COLUMN) != null
                ? null
                : new ModelChoice(
                        options.get(MethodOptions.MODEL),
                        options.getOrNull(MethodOptions.MODEL_REVISION),
                        options.get(MethodOptions.MODEL_PRECISION).equals("int8"));
        return new EmbeddingBlend(model, weight);
    }

    /** Whether the options say where embeddings come from. */
    public static boolean isNamed(Options options) {
        return options.text(MethodOptions.MODEL) != null || options.text(MethodOptions.EMBEDDING_COLUMN) != null;
    }

    static boolean canBlendInto(List<Scoring> measures) {
        return List.of(Measures.COSINE, Aggregate.ALIGNMENT).containsAll(measures);
    }

    public boolean needsTerms() {
        return weight < 1;
    }
}
