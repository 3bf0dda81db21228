/** The {@code neighbors} command. */
@NullMarked
package dev.docsim.command.neighbors;

import org.jspecify.annotations.NullMarked;
