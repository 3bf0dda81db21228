/** The {@code score} command. */
@NullMarked
package dev.docsim.command.score;

import org.jspecify.annotations.NullMarked;
