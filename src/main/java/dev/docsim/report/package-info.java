/**
 * The report: an offline page that opens on a command's answer. A command says what it has found about each document in
 * an {@link dev.docsim.report.Entry}, and tasks write those, with the documents, as pieces that the page loads on
 * demand. The page's scripts are this package's resources.
 */
@NullMarked
package dev.docsim.report;

import org.jspecify.annotations.NullMarked;
