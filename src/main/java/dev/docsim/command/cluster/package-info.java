/** The {@code cluster} command. */
@NullMarked
package dev.docsim.command.cluster;

import org.jspecify.annotations.NullMarked;
