package dev.docsim.embedding;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A model as the user has asked for it.
 *
 * @param name a folder, or a repository on the hub
 * @param revision null for whichever is there
 * @param quantized whether to take its int8 weights, if it has any
 */
public record ModelChoice(String name, @Nullable String revision, boolean quantized) implements Serializable {}
