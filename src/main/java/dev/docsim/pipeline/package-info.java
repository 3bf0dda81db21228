/** The stages as a command calls them, its {@code Answer}, and the tables and report data of every result. */
@NullMarked
package dev.docsim.pipeline;

import org.jspecify.annotations.NullMarked;
