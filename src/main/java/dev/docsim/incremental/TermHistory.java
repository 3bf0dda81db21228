package dev.docsim.incremental;

import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import dev.docsim.engine.PackedStrings;
import dev.docsim.method.Method;
import dev.docsim.vector.TermTable;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.weight.TermStatistics;
import java.io.IOException;
import java.util.Arrays;

/**
 * The extremes of the corpus's statistics over the runs since the last full join, which bound how far a weight has
 * grown since any of them.
 *
 * @param keys the terms of the IDF table
 * @param least each term's least factor from the corpus, or {@link #PRUNED}
 * @param meanLength the least mean length of the documents
 */
@SuppressWarnings("ArrayRecordComponent")
record TermHistory(PackedStrings keys, double[] least, double meanLength) {
    private static final double PRUNED = -1;

    /** The history with one more run, and for each of that run's terms the ρ of {@link DriftBound}. */
    @SuppressWarnings("ArrayRecordComponent")
    record Update(TermHistory history, double[] growth) {}

    /** The history of this run alone. */
    static TermHistory of(WeightedCorpus.Model model) {
        TermTable table = model.table().get();
        Method method = model.method();
        long max = method.maxDocuments(model.size().documents());
        double[] factors = new double[table.size()];
        for (int term = 0; term < factors.length; term++) {
            TermStatistics statistics = table.statistics(term);
            factors[term] =
                    statistics.documents() > max ? PRUNED : method.weighting().global(statistics, model.size());
        }
        return new TermHistory(table.keys(), factors, model.size().meanLength());
    }

    static TermHistory read(ArrayReader in) {
        return new TermHistory(PackedStrings.read(in), in.doubles(), in.doubles()[0]);
    }

    void write(ArrayWriter out) throws IOException {
        keys.write(out);
        out.write(least);
        out.write(new double[] {meanLength});
    }

    /**
     * Adds a run. A term that had no weight, and now has one, has grown without bound. All its documents are then
     * joined again, and so its history starts anew.
     */
    Update update(WeightedCorpus.Model model) {
        TermHistory now = of(model);
        // A term that was not in the table had at most one document, and so was in no pair, unless --min-df hid it.
        double[] before = now.least.clone();
        if (model.method().minDf() > 2) {
            Arrays.fill(before, PRUNED);
        }
        TermTable table = model.table().get();
        for (int stored = 0; stored < keys.size(); stored++) {
            int term = table.find(keys.get(stored));
            if (term >= 0) {
                before[term] = least[stored];
            }
        }
        double leastLength = Math.min(meanLength, now.meanLength);
        double local = model.method().weighting().localGrowth(now.meanLength / leastLength);
        double[] growth = new double[before.length];
        double[] lowest = now.least.clone();
        for (int term = 0; term < growth.length; term++) {
            if (now.least[term] <= before[term]) {
                growth[term] = local;
            } else if (before[term] > 0) {
                growth[term] = local * now.least[term] / before[term];
                lowest[term] = before[term];
            } else {
                growth[term] = Double.POSITIVE_INFINITY;
            }
        }
        return new Update(new TermHistory(now.keys, lowest, leastLength), growth);
    }
}
