/** A document's bytes, and the text that they give in each format and encoding. */
@NullMarked
package dev.docsim.input.document;

import org.jspecify.annotations.NullMarked;
