/** The {@code classify} command. */
@NullMarked
package dev.docsim.command.classify;

import org.jspecify.annotations.NullMarked;
