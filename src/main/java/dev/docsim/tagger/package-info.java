/** English tokens, parts of speech, lemmas and noun phrases: CoreNLP's rules and model, with their results cached. */
@NullMarked
package dev.docsim.tagger;

import org.jspecify.annotations.NullMarked;
