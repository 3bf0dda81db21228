/** The list of commands, and those that need no package of their own. */
@NullMarked
package dev.docsim.command;

import org.jspecify.annotations.NullMarked;
