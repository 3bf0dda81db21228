/** The text that HTML and Markdown stand for, and the removal of what the user wants ignored. */
@NullMarked
package dev.docsim.markup;

import org.jspecify.annotations.NullMarked;
