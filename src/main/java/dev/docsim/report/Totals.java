package dev.docsim.report;

import dev.docsim.measure.Scores;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What is counted over all entries, shown or not.
 *
 * @param histogram how many scores are in each hundredth. A negative score counts as 0, and the last bin has those of 1
 * @param categories how many entries each has
 */
@SuppressWarnings("ArrayRecordComponent")
record Totals(long listed, long[] histogram, Map<String, Long> categories) implements Serializable {
    private static final int BINS = 100;

    static Totals of(List<Entry> entries) {
        Totals totals = new Totals(entries.stream().filter(Entry::listed).count(), new long[BINS + 1], new TreeMap<>());
        for (Entry entry : entries) {
            if (entry.score() != Scores.UNDEFINED) {
                totals.histogram[Math.max(0, entry.score()) / (Scores.ONE / BINS)]++;
            }
            if (!entry.category().isEmpty()) {
                totals.categories.merge(entry.category(), 1L, Long::sum);
            }
        }
        return totals;
    }

    static Totals sum(List<Totals> parts) {
        Totals sum = new Totals(parts.stream().mapToLong(Totals::listed).sum(), new long[BINS + 1], new TreeMap<>());
        for (Totals part : parts) {
            Arrays.setAll(sum.histogram, bin -> sum.histogram[bin] + part.histogram[bin]);
            part.categories.forEach((category, count) -> sum.categories.merge(category, count, Long::sum));
        }
        return sum;
    }
}
