/**
 * Semantic scores: similarities of two words, and their aggregates over two texts. They compare every word with every
 * other, so they can score chosen pairs but are too slow to rank a join.
 */
@NullMarked
package dev.docsim.meaning;

import org.jspecify.annotations.NullMarked;
