/** The stages that count terms and weigh them into vectors, and LSA. */
@NullMarked
package dev.docsim.vector;

import org.jspecify.annotations.NullMarked;
