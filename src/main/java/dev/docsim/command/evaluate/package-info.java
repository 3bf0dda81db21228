/** The {@code evaluate} command. */
@NullMarked
package dev.docsim.command.evaluate;

import org.jspecify.annotations.NullMarked;
