/**
 * Text to terms, without Spark. {@link dev.docsim.analyzer.Analyzer} is the way in.
 *
 * <p>Nearly all words of a collection have been seen before, so whatever depends on a word alone is worked out once
 * and cached. A cache only ever holds what would be computed again, so it cannot change a result.
 */
@NullMarked
package dev.docsim.analyzer;

import org.jspecify.annotations.NullMarked;
