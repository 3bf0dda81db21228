package dev.docsim.report;

import dev.docsim.engine.Iterators;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Shuffles;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Scores;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.IntUnaryOperator;
import org.apache.spark.api.java.JavaRDD;

/** A document's best few partners, best first and ties by key, and how many it has in all. */
public final class Links implements Serializable {
    public static final Links NONE = new Links(0, 0);

    /** A link is sent as its owner's key, its partner's, a share of the count, and its scores. */
    private static final int HEAD = 3;

    private final int limit;
    private final int width;
    private long[] partners = {};
    private int[] scores = {};
    private int size;
    private long count;

    /** Whose lists a pair is in. */
    public enum Direction {
        OF_OWNER,
        OF_BOTH
    }

    private Links(int limit, int width) {
        this.limit = limit;
        this.width = width;
    }

    public static Links to(long partner, int... scores) {
        Links links = new Links(1, scores.length);
        links.offer(partner, measure -> scores[measure]);
        links.count = 1;
        return links;
    }

    /** These links and the one to {@code partner}, even if that exceeds the limit. */
    public Links withLink(long partner, int... partnerScores) {
        if (Arrays.stream(partners, 0, size).anyMatch(key -> key == partner)) {
            return this;
        }
        Links links = new Links(size + 1, width);
        links.partners = partners.clone();
        links.scores = scores.clone();
        links.size = size;
        links.count = Math.max(count, size + 1L);
        links.offer(partner, measure -> partnerScores[measure]);
        return links;
    }

    /**
     * For each of so many partitions, its documents' links by position. Only pairs of two documents that score above 0
     * count.
     *
     * @param width how many scores a pair has
     */
    public static JavaRDD<Int2ObjectMap<Links>> of(
            JavaRDD<Strip> strips, Direction direction, int limit, int width, int partitions) {
        JavaRDD<long[]> records = strips.mapPartitions(own -> Iterators.only(best(own, direction, limit, width)));
        return Shuffles.byKey(records, HEAD + width, partitions).map(received -> {
            Int2ObjectMap<Links> byPosition = new Int2ObjectOpenHashMap<>();
            byPosition.defaultReturnValue(NONE);
            for (int start = 0; start < received.length; start += HEAD + width) {
                int at = start;
                Links links = byPosition.computeIfAbsent(Keys.position(received[at]), first -> new Links(limit, width));
                links.offer(received[at + 1], measure -> (int) received[at + HEAD + measure]);
                links.count += received[at + 2];
            }
            return byPosition;
        });
    }

    private static long[] best(Iterator<Strip> strips, Direction direction, int limit, int width) {
        Long2ObjectOpenHashMap<Links> byKey = new Long2ObjectOpenHashMap<>();
        strips.forEachRemaining(strip -> {
            Links[] ofPartners = new Links[direction == Direction.OF_BOTH ? strip.partners().length : 0];
            Arrays.setAll(
                    ofPartners, i -> byKey.computeIfAbsent(strip.partners()[i], first -> new Links(limit, width)));
            for (int row = 0; row < strip.owners().length; row++) {
                byKey.computeIfAbsent(strip.owners()[row], first -> new Links(limit, width))
                        .addRow(strip, row, ofPartners);
            }
        });
        LongArrayList records = new LongArrayList();
        byKey.long2ObjectEntrySet().fastForEach(each -> each.getValue().pack(each.getLongKey(), records));
        return records.toLongArray();
    }

    private void addRow(Strip strip, int row, Links[] ofPartners) {
        ScoredPairs pairs = strip.pairs();
        for (int at = pairs.from(row); at < pairs.to(row); at++) {
            long partner = strip.partners()[pairs.others()[at]];
            if (pairs.scores()[0][at] > 0 && partner != strip.owners()[row]) {
                add(partner, pairs.scores(), at);
                if (ofPartners.length > 0) {
                    ofPartners[pairs.others()[at]].add(strip.owners()[row], pairs.scores(), at);
                }
            }
        }
    }

    private void add(long partner, int[][] byMeasure, int at) {
        count++;
        if (size < limit || byMeasure[0][at] >= score(size - 1, 0)) {
            offer(partner, measure -> byMeasure[measure][at]);
        }
    }

    private void offer(long partner, IntUnaryOperator byMeasure) {
        int score = byMeasure.applyAsInt(0);
        int place = size;
        while (place > 0
                && (score(place - 1, 0) < score || (score(place - 1, 0) == score && partners[place - 1] > partner))) {
            place--;
        }
        if (place == limit) {
            return;
        }
        size = Math.min(limit, size + 1);
        if (size > partners.length) {
            partners = Arrays.copyOf(partners, Math.min(limit, 2 * size + 8));
            scores = Arrays.copyOf(scores, width * partners.length);
        }
        System.arraycopy(partners, place, partners, place + 1, size - place - 1);
        System.arraycopy(scores, width * place, scores, width * (place + 1), width * (size - place - 1));
        partners[place] = partner;
        for (int measure = 0; measure < width; measure++) {
            scores[width * place + measure] = byMeasure.applyAsInt(measure);
        }
    }

    private void pack(long owner, LongArrayList records) {
        for (int link = 0; link < size; link++) {
            records.add(owner);
            records.add(partners[link]);
            records.add(link == 0 ? count : 0);
            for (int measure = 0; measure < width; measure++) {
                records.add(score(link, measure));
            }
        }
    }

    public int size() {
        return size;
    }

    public long count() {
        return count;
    }

    int width() {
        return width;
    }

    public long partner(int link) {
        return partners[link];
    }

    public int score(int link, int measure) {
        return scores[width * link + measure];
    }

    public int bestScore() {
        return size == 0 ? Scores.UNDEFINED : score(0, 0);
    }
}
