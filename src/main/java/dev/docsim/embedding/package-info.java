/** Sentence embeddings: finding a model's files, in a folder or on the Hugging Face hub, and running it. */
@NullMarked
package dev.docsim.embedding;

import org.jspecify.annotations.NullMarked;
