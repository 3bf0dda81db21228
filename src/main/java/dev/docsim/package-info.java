/** Exact all-pairs text similarity. {@code docs/development.md} describes the packages and their terms. */
@NullMarked
package dev.docsim;

import org.jspecify.annotations.NullMarked;
