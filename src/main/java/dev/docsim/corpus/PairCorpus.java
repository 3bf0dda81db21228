package dev.docsim.corpus;

import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * A corpus of pairs. Each distinct text is one document in the statistics, however many pairs have it. A partition
 * holds its pairs' texts itself, so that scoring them needs no shuffle.
 */
public final class PairCorpus {
    /** A pair, by the positions of its texts. The first has the row's label and cells. */
    public record Pair(int first, int second) {
        public static Pair startingAt(int first) {
            return new Pair(first, first + 1);
        }
    }

    private PairCorpus() {}

    /** The same corpus, with each text that has occurred before marked as a repeat. */
    public static Corpus withDistinctTexts(Corpus corpus) {
        JavaRDD<EqualDigests> repeats = EqualDigests.of(
                corpus.parts(),
                AnalyzedPart::size,
                (part, position) -> part.status(position).isDocument() ? part.text(position) : null);
        return Corpus.of(
                Rdds.zip(corpus.parts(), repeats, (part, own) -> part.withRepeats(own.later())), corpus.input());
    }

    /** The key of a pair's second text, given that of its first. */
    public static long secondKey(long first) {
        return first + 1;
    }

    /** One input's pairs in a partition, in the order of their rows. */
    public static List<Pair> pairs(AnalyzedPart part, Side side) {
        return part.documents(side).mapToObj(Pair::startingAt).toList();
    }
}
