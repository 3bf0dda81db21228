/** Writes results to standard output, files and folders. Nothing gets its final name until it is complete. */
@NullMarked
package dev.docsim.output;

import org.jspecify.annotations.NullMarked;
