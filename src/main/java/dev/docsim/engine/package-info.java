/** What every stage needs of Spark and Hadoop: a context, files, timings, and shuffles of batches. */
@NullMarked
package dev.docsim.engine;

import org.jspecify.annotations.NullMarked;
