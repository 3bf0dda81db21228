/**
 * docsim as a library: MLlib stages, a similarity join over any Dataset, and a scorer that needs no Spark. This package
 * is the public API; the others may change in any release. A bad option or value raises {@link dev.docsim.UserError}.
 */
@NullMarked
package dev.docsim.ml;

import org.jspecify.annotations.NullMarked;
