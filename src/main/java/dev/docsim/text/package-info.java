/** What all kinds of term share: their keys, normalization, languages, stop words and caches. */
@NullMarked
package dev.docsim.text;

import org.jspecify.annotations.NullMarked;
