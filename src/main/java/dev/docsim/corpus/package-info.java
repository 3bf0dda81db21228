/** The stages that sort and analyze documents. Partitions stay in the order of their ids from here on. */
@NullMarked
package dev.docsim.corpus;

import org.jspecify.annotations.NullMarked;
