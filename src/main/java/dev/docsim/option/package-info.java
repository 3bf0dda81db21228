/**
 * How options are declared, checked and read. Each option is one constant, in the package that uses it. The command
 * line, job files, manifests and the library's parameters are all made from those constants.
 */
@NullMarked
package dev.docsim.option;

import org.jspecify.annotations.NullMarked;
