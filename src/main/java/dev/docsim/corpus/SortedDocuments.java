package dev.docsim.corpus;

import dev.docsim.input.Input;
import dev.docsim.input.document.Document;
import dev.docsim.input.file.Side;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;

/**
 * Documents that have been read and checked, and whose sorted partitions have been chosen.
 *
 * @param partitions one sorted list in each. A pair is two consecutive texts
 * @param bySide how many texts each side has, without those already known to be ignored or unreadable
 * @param bytes the size of their content
 */
public record SortedDocuments(
        Input input, DocumentSort order, JavaRDD<List<Document>> partitions, Map<Side, Long> bySide, long bytes) {

    public long count(Side side) {
        return bySide.getOrDefault(side, 0L);
    }

    public long count() {
        return bySide.values().stream().mapToLong(Long::longValue).sum();
    }

    public double averageBytes() {
        return (double) bytes / Math.max(1, count());
    }
}
