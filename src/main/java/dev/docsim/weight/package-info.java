/**
 * One small class per weighting formula. In the formulas, f is a term's count in a document, n the document's length,
 * df the number of documents with the term, and N the number of documents.
 */
@NullMarked
package dev.docsim.weight;

import org.jspecify.annotations.NullMarked;
