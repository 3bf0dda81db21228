package dev.docsim.report;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * So many of the listed entries, at even steps through the whole corpus, however it is partitioned.
 *
 * @param before for each partition, and after the last, how many are listed in the partitions before it
 */
@SuppressWarnings("ArrayRecordComponent")
record EvenSample(long[] before, long size) implements Serializable {
    static EvenSample of(List<Totals> parts, long wanted) {
        long[] before = new long[parts.size() + 1];
        Arrays.setAll(before, i -> i == 0 ? 0 : before[i - 1] + parts.get(i - 1).listed());
        return new EvenSample(before, Math.min(wanted, before[parts.size()]));
    }

    List<Entry> select(int partition, List<Entry> entries) {
        long total = before[before.length - 1];
        long rank = before[partition];
        List<Entry> chosen = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.listed()) {
                if (rank * size % total < size) {
                    chosen.add(entry);
                }
                rank++;
            }
        }
        return chosen;
    }
}
