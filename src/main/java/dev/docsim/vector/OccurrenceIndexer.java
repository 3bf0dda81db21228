package dev.docsim.vector;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.Corpus;
import dev.docsim.engine.Rdds;
import dev.docsim.meaning.Occurrences;

/** Finds which documents have each term, for {@code --word-similarity pmi}. */
final class OccurrenceIndexer {
    /** What one term of one document costs the driver and each executor while the index is built and shipped. */
    private static final int BYTES_PER_ENTRY = 16;

    private static final int BYTES_PER_TERM = 600;

    private OccurrenceIndexer() {}

    static Occurrences of(Corpus corpus, Vocabulary vocabulary) {
        long entries = corpus.parts()
                .map(part -> part.distinctPositions()
                        .mapToLong(position -> part.termCounts(position).size())
                        .sum())
                .fold(0L, Long::sum);
        long terms = vocabulary.all().map(table -> (long) table.size()).fold(0L, Long::sum);
        long bytes = entries * BYTES_PER_ENTRY + terms * BYTES_PER_TERM;
        if (bytes > Runtime.getRuntime().maxMemory() / 2) {
            throw new UserError("--word-similarity pmi indexes the whole corpus, for which the driver needs about "
                    + Plural.number(bytes / 5e5) + " MB. Give it that much memory, or choose another word similarity.");
        }
        return Occurrences.concatenate(Rdds.stream(corpus.parts()
                .map(part -> Occurrences.of(
                        part.analyses().dictionary().toArray(),
                        part.distinctPositions()
                                .mapToObj(position -> part.termCounts(position).terms())))));
    }
}
