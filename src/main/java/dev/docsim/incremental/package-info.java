/**
 * A job's join, which proves last night's lists instead of finding them again. Start at {@link
 * dev.docsim.incremental.IncrementalJoin}; the proof is in {@link dev.docsim.incremental.DriftBound}.
 */
@NullMarked
package dev.docsim.incremental;

import org.jspecify.annotations.NullMarked;
