package dev.docsim.embedding;

import dev.docsim.UserError;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The Hugging Face hub, or a mirror of it, and the cache of what has been fetched.
 *
 * @param notices is told of each download before it starts
 */
public record Hub(String endpoint, Path cache, boolean offline, Consumer<String> notices) {
    private static final String NAME = "\\w[\\w.-]*";

    /** Reads the environment variables that the hub's own clients do. */
    public static Hub of(Map<String, String> environment, Consumer<String> notices) {
        String caches = variable(environment, "XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
        String home = variable(environment, "HF_HOME", caches + "/huggingface");
        return new Hub(
                StringUtils.stripEnd(variable(environment, "HF_ENDPOINT", "https://huggingface.co"), "/"),
                Path.of(variable(environment, "HF_HUB_CACHE", home + "/hub")
                                .replaceFirst("^~(?=/)", System.getProperty("user.home")))
                        .toAbsolutePath(),
                variable(environment, "HF_HUB_OFFLINE", "").matches("(?i)1|on|yes|true"),
                notices);
    }

    private static String variable(Map<String, String> environment, String name, String otherwise) {
        return StringUtils.defaultIfBlank(environment.get(name), otherwise);
    }

    /** As in sentence-transformers, a name without an owner is one of that library's own models. */
    public ModelSource model(String name, @Nullable String revision) {
        if (!name.matches(NAME + "(/" + NAME + ")?")) {
            throw new UserError("--model " + name + ": there is no such folder. Check the path.");
        }
        if (revision != null && !revision.matches(NAME)) {
            throw new UserError("--model-revision must be a commit, a branch or a tag, not '" + revision + "'.");
        }
        return new HubModel(
                this,
                name.contains("/") ? name : "sentence-transformers/" + name,
                Objects.requireNonNullElse(revision, "main"));
    }
}
