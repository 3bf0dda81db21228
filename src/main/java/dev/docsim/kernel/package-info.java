/**
 * Compares two blocks of vectors, on primitive arrays. Pairs are screened in float32 within proven error bounds, and
 * those that pass are scored in float64 in term order, so no result depends on tiles, SIMD width or blocks.
 *
 * <p>The screen calls one block's rows queries and the other's targets. The head is the common terms, which it stores
 * densely, and the tail is the rest, which it finds through an inverted index.
 */
@NullMarked
package dev.docsim.kernel;

import org.jspecify.annotations.NullMarked;
