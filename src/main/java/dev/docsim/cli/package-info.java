/** The command line: it turns arguments into options, runs the command, and turns failures into exit statuses. */
@NullMarked
package dev.docsim.cli;

import org.jspecify.annotations.NullMarked;
