package dev.docsim.ml;

import dev.docsim.corpus.TermCounts;
import dev.docsim.engine.PackedStrings;
import dev.docsim.vector.TermTable;
import dev.docsim.weight.CorpusSize;
import java.io.Serializable;
import java.util.List;

/** The size and the term counts of a set of documents, from which weights are computed. */
record CorpusStatistics(CorpusSize size, TermTable table) implements Serializable {
    static CorpusStatistics of(PackedStrings dictionary, List<TermCounts> documents) {
        CorpusSize size = documents.stream()
                .map(termCounts -> CorpusSize.ofDocument(termCounts.length()))
                .reduce(CorpusSize.EMPTY, CorpusSize::plus);
        return new CorpusStatistics(size, TermTable.count(dictionary, documents.stream()));
    }
}
