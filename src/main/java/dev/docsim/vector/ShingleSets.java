package dev.docsim.vector;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Corpus;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.api.java.JavaRDD;

/**
 * A corpus's hashed shingles as vectors, without a table of terms on the driver. Each occurrence is sent to the reducer
 * for its hash, which answers with the shingle's number, or that there is no other occurrence.
 *
 * @param vectors for each of the corpus's partitions; cached
 * @param distinct how many different shingles there are
 */
record ShingleSets(JavaRDD<PackedVectors> vectors, long distinct) {
    /** So many keep a reducer's hash table in the processor's cache. */
    private static final int FEW_OCCURRENCES = 1 << 18;

    /** Past so many reducers the shuffle's pieces get too small, and each takes more, up to some tens of megabytes. */
    private static final int MANY_REDUCERS = 150;

    private static final int MAX_OCCURRENCES = 1 << 21;

    private static final int UNIQUE = -1;

    /** An answer is a band of frequency, the commonest first, above the shingle's index in its reducer's band. */
    private static final int INDEX_BITS = 26;

    private static final int BANDS = Integer.SIZE;

    @SuppressWarnings("ArrayRecordComponent")
    private record Question(int partition, long[] hashes) implements Serializable {}

    /** Each reply has its reducer's totals, from which every partition works out the same numbers. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Reply(int reducer, int[] answers, int[] bandSizes, int distinct) implements Serializable {}

    private record Numbered(PackedVectors vectors, long distinct) implements Serializable {}

    static ShingleSets of(Corpus corpus) {
        JavaRDD<AnalyzedPart> parts = corpus.parts();
        int partitions = parts.getNumPartitions();
        long occurrences = parts.map(part ->
                        IntStream.range(0, part.size()).mapToLong(part::length).sum())
                .fold(0L, Long::sum);
        int reducers = 1
                + (int) Math.max(Math.min(MANY_REDUCERS, occurrences / FEW_OCCURRENCES), occurrences / MAX_OCCURRENCES);
        JavaRDD<List<Reply>> byReducer = Shuffles.exchange(
                        parts,
                        reducers,
                        part -> ask(part, reducers),
                        (Iterator<Question> all) -> IteratorUtils.toList(all))
                .mapPartitionsWithIndex((reducer, only) -> Iterators.map(only, all -> answer(reducer, all)), false);
        JavaRDD<List<Reply>> byPartition =
                Shuffles.exchange(byReducer, partitions, replies -> replies, IteratorUtils::toList);
        JavaRDD<Numbered> numbered = Rdds.cached(Rdds.zip(parts, byPartition, ShingleSets::number));
        return new ShingleSets(
                numbered.map(Numbered::vectors),
                numbered.map(Numbered::distinct).fold(0L, Math::max));
    }

    private static int reducerOf(long hash, int reducers) {
        return (int) (((hash >>> Integer.SIZE) * reducers) >>> Integer.SIZE);
    }

    private static List<Question> ask(AnalyzedPart part, int reducers) {
        int[] sizes = new int[reducers];
        for (int row : part.rows()) {
            for (LongBuffer hashes = part.analyses().hashes(row); hashes.hasRemaining(); ) {
                sizes[reducerOf(hashes.get(), reducers)]++;
            }
        }
        long[][] shares = Arrays.stream(sizes).mapToObj(long[]::new).toArray(long[][]::new);
        int[] next = new int[reducers];
        for (int row : part.rows()) {
            distribute(part.analyses().hashes(row), shares, next);
        }
        return Arrays.stream(shares)
                .map(share -> new Question(part.index(), share))
                .toList();
    }

    private static void distribute(LongBuffer hashes, long[][] shares, int[] next) {
        while (hashes.hasRemaining()) {
            long hash = hashes.get();
            int reducer = reducerOf(hash, shares.length);
            shares[reducer][next[reducer]++] = hash;
        }
    }

    private static List<Reply> answer(int reducer, List<Question> questions) {
        // In a fixed order, so that a task that Spark repeats gives the same numbers.
        questions.sort(Comparator.comparingInt(Question::partition));
        int occurrences = questions.stream()
                .mapToInt(question -> question.hashes().length)
                .sum();
        Long2IntOpenHashMap indices = new Long2IntOpenHashMap(Math.min(occurrences, MAX_OCCURRENCES));
        indices.defaultReturnValue(-1);
        List<int[]> answers = questions.stream()
                .map(question -> indicesOf(question.hashes(), indices))
                .toList();
        int[] byIndex = new int[indices.size()];
        for (int[] some : answers) {
            for (int index : some) {
                byIndex[index]++;
            }
        }
        int[] bandSizes = new int[BANDS];
        for (int index = 0; index < byIndex.length; index++) {
            int band = Integer.numberOfLeadingZeros(byIndex[index]);
            byIndex[index] = byIndex[index] == 1 ? UNIQUE : band << INDEX_BITS | bandSizes[band]++;
        }
        for (int[] some : answers) {
            Arrays.setAll(some, at -> byIndex[some[at]]);
        }
        return answers.stream()
                .map(some -> new Reply(reducer, some, bandSizes, byIndex.length))
                .toList();
    }

    private static int[] indicesOf(long[] hashes, Long2IntOpenHashMap indices) {
        int[] found = new int[hashes.length];
        for (int at = 0; at < found.length; at++) {
            int known = indices.putIfAbsent(hashes[at], indices.size());
            found[at] = known < 0 ? indices.size() - 1 : known;
        }
        return found;
    }

    private static Numbered number(AnalyzedPart part, List<Reply> replies) {
        replies.sort(Comparator.comparingInt(Reply::reducer));
        int[][] firstNumbers = new int[replies.size()][BANDS];
        int total = 0;
        for (int band = 0; band < BANDS; band++) {
            for (Reply reply : replies) {
                firstNumbers[reply.reducer()][band] = total;
                total = Math.addExact(total, reply.bandSizes()[band]);
            }
        }
        int[][] answers = replies.stream().map(Reply::answers).toArray(int[][]::new);
        int[] next = new int[answers.length];
        int[][] terms = new int[part.analyses().size()][];
        int[] unshared = new int[terms.length];
        IntArrayList shared = new IntArrayList();
        for (int row : part.rows()) {
            unshared[row] = collect(part.analyses().hashes(row), answers, next, firstNumbers, shared);
            terms[row] = sortedSet(shared);
        }
        return new Numbered(
                PackedVectors.ofSets(terms, unshared),
                replies.stream().mapToLong(Reply::distinct).sum());
    }

    /** Puts the numbers of a document's shared shingles into {@code shared}, and returns how many are unique. */
    private static int collect(
            LongBuffer hashes, int[][] answers, int[] next, int[][] firstNumbers, IntArrayList shared) {
        shared.clear();
        int occurrences = hashes.remaining();
        while (hashes.hasRemaining()) {
            int reducer = reducerOf(hashes.get(), answers.length);
            int answer = answers[reducer][next[reducer]++];
            if (answer != UNIQUE) {
                shared.add(firstNumbers[reducer][answer >>> INDEX_BITS] + (answer & ((1 << INDEX_BITS) - 1)));
            }
        }
        return occurrences - shared.size();
    }

    private static int[] sortedSet(IntArrayList numbers) {
        int[] all = numbers.elements();
        Arrays.sort(all, 0, numbers.size());
        int size = 0;
        for (int at = 0; at < numbers.size(); at++) {
            if (size == 0 || all[at] != all[size - 1]) {
                all[size++] = all[at];
            }
        }
        return Arrays.copyOf(all, size);
    }
}
