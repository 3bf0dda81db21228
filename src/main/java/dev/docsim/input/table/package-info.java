/** Reads CSV, Excel, JSON and Parquet into rows, and makes documents of the rows. */
@NullMarked
package dev.docsim.input.table;

import org.jspecify.annotations.NullMarked;
