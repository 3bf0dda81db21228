/** The {@code duplicates} command. */
@NullMarked
package dev.docsim.command.duplicates;

import org.jspecify.annotations.NullMarked;
