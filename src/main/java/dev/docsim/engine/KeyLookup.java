package dev.docsim.engine;

import dev.docsim.engine.Shuffles.Address;
import dev.docsim.engine.Shuffles.Addressed;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;

/**
 * Fetches data about the documents that batches refer to by {@link Keys key}. Each group of consecutive batches sends
 * its distinct keys to the partitions that hold those documents, which reply with a table of their data.
 *
 * @param <B> a batch
 * @param <T> a table, with a row for each document that was asked for
 */
public final class KeyLookup<B, T> {
    private final B batch;
    private final Long2ObjectOpenHashMap<Found<T>> found;

    /** Where a document's data is. */
    public record Found<T>(T table, int row) {}

    /** The keys that a batch refers to. */
    public interface KeysOf<B> extends Serializable {
        long[] keys(B batch);
    }

    /** Given one partition's element, makes the table for some of its positions. */
    public interface Source<S, T> extends Serializable {
        Function<int[], T> tables(S partition);
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Request(Address replyTo, long[] keys) implements Serializable {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Reply<T>(long[] keys, T table) implements Serializable {}

    /** Consecutive batches whose keys are requested together. */
    private record BatchGroup<B>(List<B> batches, LongOpenHashSet keys) {}

    private KeyLookup(B batch, Long2ObjectOpenHashMap<Found<T>> found) {
        this.batch = batch;
        this.found = found;
    }

    /**
     * The batches in their order, each with what was fetched for it.
     *
     * @param batches are read twice, so they should be cached
     * @param sources one element for each partition that a key can name
     * @param maxKeys a group of batches ends once it has this many keys, which bounds a task's memory
     */
    public static <B, S, T> JavaRDD<KeyLookup<B, T>> of(
            JavaRDD<B> batches, KeysOf<B> keysOf, JavaRDD<S> sources, Source<S, T> source, int maxKeys) {
        Function2<Integer, Iterator<B>, Iterator<List<Addressed<Request>>>> ask = (partition, local) -> {
            AtomicLong order = new AtomicLong();
            return Iterators.map(
                    groups(local, keysOf, maxKeys),
                    group -> requests(group.keys(), new Address(partition, order.getAndIncrement())));
        };
        JavaRDD<Addressed<Request>> requests =
                batches.mapPartitionsWithIndex(ask, false).flatMap(List::iterator);
        JavaRDD<Addressed<Reply<T>>> replies = Shuffles.shuffle(requests, sources.getNumPartitions())
                .zipPartitions(sources, (received, sourcePartition) -> {
                    Function<int[], T> tables = source.tables(sourcePartition.next());
                    return Iterators.map(received, request -> {
                        IntStream positions = Arrays.stream(request.keys).mapToInt(Keys::position);
                        T table = tables.apply(positions.toArray());
                        return new Addressed<>(request.replyTo, new Reply<>(request.keys, table));
                    });
                });
        return batches.zipPartitions(
                        Shuffles.shuffleSorted(replies, batches.getNumPartitions()),
                        (Iterator<B> local, Iterator<Reply<T>> inOrder) ->
                                Iterators.map(groups(local, keysOf, maxKeys), group -> complete(group, inOrder)))
                .flatMap(List::iterator);
    }

    private static <B> Iterator<BatchGroup<B>> groups(Iterator<B> batches, KeysOf<B> keysOf, int maxKeys) {
        return Iterators.until(() -> {
            BatchGroup<B> group = new BatchGroup<>(new ArrayList<>(), new LongOpenHashSet());
            for (long count = 0; batches.hasNext() && count < maxKeys; ) {
                B batch = batches.next();
                long[] keys = keysOf.keys(batch);
                group.batches().add(batch);
                group.keys().addAll(LongArrayList.wrap(keys));
                count += keys.length;
            }
            return group.batches().isEmpty() ? null : group;
        });
    }

    private static List<Addressed<Request>> requests(LongOpenHashSet keys, Address replyTo) {
        long[] sorted = keys.toLongArray();
        Arrays.sort(sorted);
        List<Addressed<Request>> requests = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= sorted.length; to++) {
            if (to == sorted.length || Keys.partition(sorted[to]) != Keys.partition(sorted[from])) {
                requests.add(Addressed.to(
                        Keys.partition(sorted[from]), new Request(replyTo, Arrays.copyOfRange(sorted, from, to))));
                from = to;
            }
        }
        return requests;
    }

    private static <B, T> List<KeyLookup<B, T>> complete(BatchGroup<B> group, Iterator<Reply<T>> replies) {
        int expected = group.keys().size();
        Long2ObjectOpenHashMap<Found<T>> found = new Long2ObjectOpenHashMap<>(expected);
        while (found.size() < expected) {
            Reply<T> reply = replies.next();
            for (int row = 0; row < reply.keys().length; row++) {
                found.put(reply.keys()[row], new Found<>(reply.table(), row));
            }
        }
        return group.batches().stream()
                .map(batch -> new KeyLookup<>(batch, found))
                .toList();
    }

    public B batch() {
        return batch;
    }

    /** The data of one of the batch's keys. */
    public Found<T> get(long key) {
        return found.get(key);
    }
}
