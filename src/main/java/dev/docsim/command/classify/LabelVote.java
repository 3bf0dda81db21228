package dev.docsim.command.classify;

import dev.docsim.corpus.Utf8Order;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Scores;
import dev.docsim.pipeline.DocumentPairs;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The label with the largest sum of neighbours' scores. The first in UTF-8 order wins a tie.
 *
 * @param share the label's share of all the neighbours' scores, as a published score
 */
public record LabelVote(String label, int share) implements Serializable {
    /** The vote of one document's neighbours; empty if it has none. */
    public static Optional<LabelVote> of(DocumentPairs neighbors, int row) {
        ScoredPairs pairs = neighbors.pairs();
        Map<String, Long> sums = new TreeMap<>(Utf8Order::compare);
        for (int at = pairs.from(row); at < pairs.to(row); at++) {
            sums.merge(neighbors.partners().label(pairs.others()[at]), (long) pairs.scores()[0][at], Long::sum);
        }
        double total = sums.values().stream().mapToLong(Long::longValue).sum();
        return sums.entrySet().stream()
                .reduce((best, next) -> next.getValue() > best.getValue() ? next : best)
                .map(best -> new LabelVote(best.getKey(), Scores.round(best.getValue() / total)));
    }
}
