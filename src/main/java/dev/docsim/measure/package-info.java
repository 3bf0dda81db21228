/** One small class per measure: a transform of each vector, and a formula from their dot product to the score. */
@NullMarked
package dev.docsim.measure;

import org.jspecify.annotations.NullMarked;
