/** The job that runs unattended: job files, dated runs, reuse of last night's terms, guards and retention. */
@NullMarked
package dev.docsim.nightly;

import org.jspecify.annotations.NullMarked;
