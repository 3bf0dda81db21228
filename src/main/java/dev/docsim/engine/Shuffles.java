package dev.docsim.engine;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Shuffles that send whole batches to chosen partitions. They work under any serializer. */
public final class Shuffles {
    private Shuffles() {}

    /**
     * Where a batch goes.
     *
     * @param order the batch's place in that partition, if the shuffle sorts
     */
    public record Address(int partition, long order) implements Serializable {
        private static final int ORDER_BITS = 42;

        private long key() {
            return (long) partition << ORDER_BITS | order;
        }
    }

    public record Addressed<T>(Address address, T batch) {
        public static <T> Addressed<T> to(int partition, T batch) {
            return new Addressed<>(new Address(partition, 0), batch);
        }
    }

    /** Divides an element into one share for each target partition. A null share is not sent. */
    public interface Splitter<A, B> extends Serializable {
        List<? extends @Nullable B> split(A element);
    }

    /** Makes one element of all the shares that have come to a partition, in any order. */
    public interface Merger<B, C> extends Serializable {
        C merge(Iterator<B> shares);
    }

    /** Chooses the partition for a record from its first number. */
    public interface Router extends Serializable {
        int partition(long first);
    }

    /** Splits each element, and merges the shares for each partition into that partition's one element. */
    public static <A, B, C> JavaRDD<C> exchange(
            JavaRDD<A> rdd, int partitions, Splitter<A, B> splitter, Merger<B, C> merger) {
        JavaRDD<Addressed<B>> addressed = rdd.flatMap(element -> {
            List<? extends @Nullable B> shares = splitter.split(element);
            return IntStream.range(0, partitions)
                    .filter(i -> shares.get(i) != null)
                    .mapToObj(i -> Addressed.<B>to(i, requireNonNull(shares.get(i))))
                    .iterator();
        });
        return shuffle(addressed, partitions).mapPartitions(shares -> Iterators.only(merger.merge(shares)));
    }

    /** Sends each record to the partition of the hash that it starts with. A record is {@code width} longs. */
    public static JavaRDD<long[]> byHash(JavaRDD<long[]> records, int width, int partitions) {
        return route(records, width, partitions, hash -> Math.floorMod(hash, partitions));
    }

    /** Like {@link #byHash}, but to the partition of the document whose {@link Keys key} starts the record. */
    public static JavaRDD<long[]> byKey(JavaRDD<long[]> records, int width, int partitions) {
        return route(records, width, partitions, Keys::partition);
    }

    /** Sends each value to the partition of its {@link Keys key}, where they are found by position. */
    public static <T> JavaRDD<Map<Integer, T>> byKey(JavaRDD<Map<Long, T>> values, int partitions) {
        Splitter<Map<Long, T>, Map<Integer, T>> splitter = some -> {
            Map<Integer, Map<Integer, T>> shares = new HashMap<>();
            some.forEach((key, value) -> shares.computeIfAbsent(Keys.partition(key), first -> new HashMap<>())
                    .put(Keys.position(key), value));
            return IntStream.range(0, partitions).mapToObj(shares::get).toList();
        };
        return exchange(values, partitions, splitter, shares -> {
            Map<Integer, T> all = new HashMap<>();
            shares.forEachRemaining(all::putAll);
            return all;
        });
    }

    /** Like {@link #byHash}, but to the partition that the router chooses. */
    public static JavaRDD<long[]> route(JavaRDD<long[]> records, int width, int partitions, Router router) {
        Splitter<long[], long[]> splitter = packed -> {
            List<LongArrayList> shares =
                    Stream.generate(LongArrayList::new).limit(partitions).toList();
            for (int at = 0; at < packed.length; at += width) {
                LongArrayList share = shares.get(router.partition(packed[at]));
                share.addElements(share.size(), packed, at, width);
            }
            return shares.stream()
                    .map(share -> share.isEmpty() ? null : share.toLongArray())
                    .toList();
        };
        return exchange(records, partitions, splitter, shares -> {
            LongArrayList all = new LongArrayList();
            shares.forEachRemaining(share -> all.addElements(all.size(), share));
            return all.toLongArray();
        });
    }

    /** Sends each batch to its partition, where they arrive in any order. */
    static <T> JavaRDD<T> shuffle(JavaRDD<Addressed<T>> rdd, int partitions) {
        return keyed(rdd)
                .partitionBy(new AddressPartitioner(partitions))
                .map(pair -> pair._2().content());
    }

    /** Sends each batch to its partition, where they arrive in their addresses' order. */
    public static <T> JavaRDD<T> shuffleSorted(JavaRDD<Addressed<T>> rdd, int partitions) {
        return keyed(rdd)
                .repartitionAndSortWithinPartitions(new AddressPartitioner(partitions))
                .map(pair -> pair._2().content());
    }

    private static <T> JavaPairRDD<Long, JavaSerialized<T>> keyed(JavaRDD<Addressed<T>> rdd) {
        return rdd.mapToPair(sent -> new Tuple2<>(sent.address().key(), new JavaSerialized<>(sent.batch())));
    }

    private static final class AddressPartitioner extends Partitioner {
        private final int partitions;

        AddressPartitioner(int partitions) {
            this.partitions = partitions;
        }

        @Override
        public int numPartitions() {
            return partitions;
        }

        @Override
        public int getPartition(Object key) {
            return (int) ((Long) key >> Address.ORDER_BITS);
        }
    }
}
