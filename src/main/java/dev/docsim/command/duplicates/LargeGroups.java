package dev.docsim.command.duplicates;

import dev.docsim.Plural;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.api.java.JavaRDD;

/** Finds the unusually large groups for the summary, since their text is often a placeholder and not a document. */
final class LargeGroups {
    /** A large group has at least this many copies, and {@link #MIN_RATIO} times the average of the smaller groups. */
    private static final int MIN_COPY_COUNT = 5;

    private static final int MIN_RATIO = 4;
    private static final int MAX_GROUPS_LISTED = 3;
    private static final int MAX_QUOTE_LENGTH = 80;

    private static final Comparator<Group> LARGEST_FIRST =
            Comparator.comparingLong(Group::copyCount).reversed().thenComparingLong(Group::key);

    /** The {@code key}, {@code id} and {@code snippet} are the representative's. */
    private record Group(long key, long copyCount, String id, String snippet) implements Serializable {}

    private record PartitionSummary(long groupCount, List<Group> largest) implements Serializable {}

    private LargeGroups() {}

    /** A line for each unusually large group. All groups together have {@code copyCount} copies. */
    static List<String> computeNotes(
            JavaRDD<AnalyzedPart> parts, JavaRDD<DuplicateGroups> groups, long copyCount, boolean quotesText) {
        if (copyCount < MIN_COPY_COUNT) {
            return List.of();
        }
        JavaRDD<long[]> counts =
                Shuffles.byKey(Rdds.zip(parts, groups, LargeGroups::countCopies), 2, parts.getNumPartitions());
        List<PartitionSummary> summaries = Rdds.collect(Rdds.zip(parts, counts, LargeGroups::summarize));
        List<Group> largest = summaries.stream()
                .flatMap(summary -> summary.largest().stream())
                .sorted(LARGEST_FIRST)
                .limit(MAX_GROUPS_LISTED)
                .filter(group -> group.copyCount() >= MIN_COPY_COUNT)
                .toList();
        long smallerGroupCount =
                summaries.stream().mapToLong(PartitionSummary::groupCount).sum() - largest.size();
        long smallerCopyCount =
                copyCount - largest.stream().mapToLong(Group::copyCount).sum();
        return largest.stream()
                .filter(group -> group.copyCount() * smallerGroupCount >= MIN_RATIO * smallerCopyCount)
                .map(group -> describe(group, quotesText))
                .toList();
    }

    /** Two longs for each representative of this partition's copies: its key, and their count. */
    private static long[] countCopies(AnalyzedPart part, DuplicateGroups groups) {
        Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
        groups.representatives()
                .keySet()
                .intStream()
                .filter(position -> groups.canGo(part, position))
                .forEach(position -> counts.addTo(groups.representatives().get(position), 1));
        return counts.keySet()
                .longStream()
                .flatMap(key -> LongStream.of(key, counts.get(key)))
                .toArray();
    }

    private static PartitionSummary summarize(AnalyzedPart part, long[] keysAndCounts) {
        Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
        for (int offset = 0; offset < keysAndCounts.length; offset += 2) {
            counts.addTo(keysAndCounts[offset], keysAndCounts[offset + 1]);
        }
        List<Group> largest = counts.keySet()
                .longStream()
                .filter(key -> counts.get(key) >= MIN_COPY_COUNT)
                .mapToObj(key -> new Group(
                        key,
                        counts.get(key),
                        part.infos().id(Keys.position(key)),
                        part.analyses().snippet(part.rows()[Keys.position(key)])))
                .sorted(LARGEST_FIRST)
                .limit(MAX_GROUPS_LISTED)
                .toList();
        return new PartitionSummary(counts.size(), largest);
    }

    private static String describe(Group group, boolean quotesText) {
        String text = quotesText ? StringUtils.normalizeSpace(group.snippet()) : "";
        String note = "Unusually many documents, " + Plural.number((double) group.copyCount()) + ", are copies of '"
                + group.id() + "'";
        if (text.isEmpty()) {
            return note + ".";
        }
        return note + ": \"" + StringUtils.abbreviate(text, "…", MAX_QUOTE_LENGTH) + "\"."
                + (text.length() > MAX_QUOTE_LENGTH
                        ? ""
                        : " If that stands for a missing text, add it to --null-values.");
    }
}
