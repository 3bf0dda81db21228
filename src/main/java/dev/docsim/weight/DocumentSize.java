package dev.docsim.weight;

/**
 * A document's size before terms are pruned by document frequency.
 *
 * @param length n, its count of terms of all kinds
 * @param distinct how many different terms those are
 */
public record DocumentSize(long length, int distinct) {}
