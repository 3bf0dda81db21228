package dev.docsim.vector;

import dev.docsim.corpus.TermCounts;
import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import dev.docsim.engine.PackedStrings;
import dev.docsim.method.Method;
import dev.docsim.weight.TermStatistics;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Terms with their statistics: a partition's own, the reduced ones, or the broadcast IDF table. Immutable. */
public final class TermTable implements Serializable {
    private final PackedStrings keys;

    /** Three for each term, in the order of {@link TermStatistics}. */
    private final long[] sums;

    private transient volatile @Nullable Object2IntOpenHashMap<String> numbers;

    private TermTable(PackedStrings keys, long[] sums) {
        this.keys = keys;
        this.sums = sums;
    }

    /** Counts the terms of one partition's documents. */
    public static TermTable count(PackedStrings dictionary, Stream<TermCounts> documents) {
        long[] sums = new long[3 * dictionary.size()];
        documents.forEach(termCounts -> {
            long length = termCounts.length();
            for (int i = 0; i < termCounts.size(); i++) {
                int at = 3 * termCounts.terms()[i];
                sums[at]++;
                sums[at + 1] += termCounts.counts()[i];
                sums[at + 2] += length;
            }
        });
        return new TermTable(dictionary, sums);
    }

    /** A table as it was stored. */
    public static TermTable of(List<String> keys, List<TermStatistics> statistics) {
        long[] sums = statistics.stream()
                .flatMapToLong(term -> LongStream.of(term.documents(), term.count(), term.length()))
                .toArray();
        return new TermTable(PackedStrings.of(keys), sums);
    }

    public static TermTable read(ArrayReader in) {
        return new TermTable(PackedStrings.read(in), in.longs());
    }

    public void write(ArrayWriter out) throws IOException {
        keys.write(out);
        out.write(sums);
    }

    /** Adds up the statistics of equal terms. */
    public static TermTable merge(Iterator<TermTable> tables) {
        Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();
        PackedStrings.Builder keys = new PackedStrings.Builder();
        long[] sums = {};
        while (tables.hasNext()) {
            TermTable table = tables.next();
            sums = LongArrays.grow(sums, 3 * (numbers.size() + table.size()));
            for (int term = 0; term < table.size(); term++) {
                int next = numbers.size();
                int number = numbers.computeIfAbsent(table.key(term), key -> next);
                if (number == next) {
                    keys.add(table.keys, term);
                }
                for (int i = 0; i < 3; i++) {
                    sums[3 * number + i] += table.sums[3 * term + i];
                }
            }
        }
        return new TermTable(keys.build(), Arrays.copyOf(sums, 3 * numbers.size()));
    }

    /** Divides the terms that some document has among reducers. */
    List<TermTable> split(int reducers) {
        IntArrayList[] terms = new IntArrayList[reducers];
        Arrays.setAll(terms, i -> new IntArrayList());
        for (int term = 0; term < size(); term++) {
            if (documents(term) > 0) {
                terms[Math.floorMod(key(term).hashCode(), reducers)].add(term);
            }
        }
        return Arrays.stream(terms).map(some -> select(some.toIntArray())).toList();
    }

    /** The terms whose document frequency is within these bounds. */
    public TermTable within(long min, long max) {
        return select(termsWithin(min, max).toArray());
    }

    /** How many terms the method's pruning keeps, in a corpus of this many documents. */
    public long countKept(Method method, long documents) {
        return countWithin(method.minDf(), method.maxDocuments(documents));
    }

    public long countWithin(long min, long max) {
        return termsWithin(min, max).count();
    }

    private IntStream termsWithin(long min, long max) {
        return IntStream.range(0, size()).filter(term -> documents(term) >= min && documents(term) <= max);
    }

    /** Sorted by falling document frequency, then by key. This fixes the order in which dot products are summed. */
    public TermTable sorted() {
        String[] all = keys.toArray();
        int[] order = IntStream.range(0, size()).toArray();
        IntArrays.unstableSort(
                order,
                (a, b) -> documents(a) == documents(b)
                        ? all[a].compareTo(all[b])
                        : Long.compare(documents(b), documents(a)));
        return select(order);
    }

    /** The table restricted to the wanted terms. */
    public TermTable only(String[] wanted) {
        IntStream found = Arrays.stream(wanted).mapToInt(this::find).filter(term -> term >= 0);
        return select(found.toArray());
    }

    private TermTable select(int[] terms) {
        PackedStrings.Builder selected = new PackedStrings.Builder();
        long[] own = new long[3 * terms.length];
        for (int i = 0; i < terms.length; i++) {
            selected.add(keys, terms[i]);
            System.arraycopy(sums, 3 * terms[i], own, 3 * i, 3);
        }
        return new TermTable(selected.build(), own);
    }

    public int size() {
        return keys.size();
    }

    public PackedStrings keys() {
        return keys;
    }

    public String key(int term) {
        return keys.get(term);
    }

    public TermStatistics statistics(int term) {
        return new TermStatistics(sums[3 * term], sums[3 * term + 1], sums[3 * term + 2]);
    }

    long documents(int term) {
        return sums[3 * term];
    }

    /** The term's number, or -1 if it is absent. */
    public int find(String key) {
        Object2IntOpenHashMap<String> index = numbers;
        return (index == null ? index() : index).getOrDefault(key, -1);
    }

    private synchronized Object2IntOpenHashMap<String> index() {
        Object2IntOpenHashMap<String> index = numbers;
        if (index == null) {
            index = new Object2IntOpenHashMap<>(
                    keys.toArray(), IntStream.range(0, size()).toArray());
            numbers = index;
        }
        return index;
    }
}
