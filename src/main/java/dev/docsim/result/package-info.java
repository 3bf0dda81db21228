/** A command's result, independent of where it is written: tables of typed cells, in batches. */
@NullMarked
package dev.docsim.result;

import org.jspecify.annotations.NullMarked;
