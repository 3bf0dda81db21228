/** Finds an input's files, and opens them. */
@NullMarked
package dev.docsim.input.file;

import org.jspecify.annotations.NullMarked;
