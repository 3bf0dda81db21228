/** What a job stores in a run's {@code state/}, for the next run and for queries. */
@NullMarked
package dev.docsim.state;

import org.jspecify.annotations.NullMarked;
