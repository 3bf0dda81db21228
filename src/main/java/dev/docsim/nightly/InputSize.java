package dev.docsim.nightly;

import dev.docsim.input.file.Side;
import dev.docsim.output.Manifest;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * How much a run read, in the units that the guards compare. A pair is one record, and has two texts.
 *
 * @param records in all inputs together, where a document that is in both counts once
 * @param pairs how many of the records are pairs
 * @param inInput the records of the first input, where there is a second; otherwise 0
 * @param inCorpus the records of the second input
 */
record InputSize(long records, long pairs, long inInput, long inCorpus) {
    private static final String PAIRS = "pairs";
    private static final String IN_INPUT = "in-input";
    private static final String IN_CORPUS = "in-corpus";

    /** Takes the number of documents on each side, and of distinct documents on all. */
    static InputSize of(ToLongFunction<Side> bySide, long documents) {
        long pairs = bySide.applyAsLong(Side.SECOND_TEXT);
        long inCorpus = bySide.applyAsLong(Side.CORPUS) + bySide.applyAsLong(Side.TRAINING);
        return new InputSize(documents - pairs, pairs, inCorpus > 0 ? bySide.applyAsLong(Side.INPUT) : 0, inCorpus);
    }

    static InputSize of(Manifest manifest) {
        long pairs = manifest.count(PAIRS);
        // For pairs, the manifest's documents are the distinct texts.
        long records = pairs > 0
                ? Math.max(pairs, manifest.count(IN_INPUT) + manifest.count(IN_CORPUS))
                : manifest.count("documents");
        return new InputSize(records, pairs, manifest.count(IN_INPUT), manifest.count(IN_CORPUS));
    }

    long texts() {
        return records + pairs;
    }

    /** Pairs cannot be compared with documents, nor with a run that did not count its pairs. */
    boolean isComparable(InputSize other) {
        return (pairs > 0) == (other.pairs > 0);
    }

    /** For the manifest. */
    Map<String, Long> counts() {
        Map<String, Long> counts = new TreeMap<>(Map.of(PAIRS, pairs, IN_INPUT, inInput, IN_CORPUS, inCorpus));
        counts.values().removeIf(count -> count == 0);
        return counts;
    }
}
