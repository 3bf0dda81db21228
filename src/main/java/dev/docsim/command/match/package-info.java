/** The {@code match} command. */
@NullMarked
package dev.docsim.command.match;

import org.jspecify.annotations.NullMarked;
