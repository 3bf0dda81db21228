/** The file formats of tables: writing them in parts, joining the parts, and reading a result back. */
@NullMarked
package dev.docsim.output.format;

import org.jspecify.annotations.NullMarked;
