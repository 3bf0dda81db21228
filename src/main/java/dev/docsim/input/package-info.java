/** Reads an input as documents or as pairs. A file or row that gives no document leaves a record of the reason. */
@NullMarked
package dev.docsim.input;

import org.jspecify.annotations.NullMarked;
