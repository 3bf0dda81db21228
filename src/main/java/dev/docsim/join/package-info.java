/**
 * The blocked Cartesian join. A task takes one pair of blocks and applies top-k or the threshold itself, so only
 * its results are shuffled. Blocks are runs of ids, so the merged results need no sorting.
 */
@NullMarked
package dev.docsim.join;

import org.jspecify.annotations.NullMarked;
