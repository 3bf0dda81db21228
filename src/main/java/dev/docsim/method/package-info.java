/** How texts are compared: the method options, their presets, and what they resolve to. */
@NullMarked
package dev.docsim.method;

import org.jspecify.annotations.NullMarked;
