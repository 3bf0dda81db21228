package dev.docsim.engine;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;

/** Operations on RDDs of batches that need no shuffle. They work under any serializer. */
public final class Rdds {
    private Rdds() {}

    /** Chooses pairs of partitions. */
    public interface PairFilter extends Serializable {
        boolean accepts(int left, int right);
    }

    /** Makes each value a partition. */
    public static <T> JavaRDD<T> distribute(JavaSparkContext spark, List<T> values) {
        return spark.parallelize(values.stream().map(JavaSerialized::new).toList(), values.size())
                .map(JavaSerialized::content);
    }

    public static <T> List<T> collect(JavaRDD<T> rdd) {
        return rdd.map(JavaSerialized::new).collect().stream()
                .map(JavaSerialized::content)
                .toList();
    }

    /** Brings the contents to the driver in order, one partition at a time. */
    public static <T> Iterator<T> stream(JavaRDD<T> rdd) {
        return Iterators.map(rdd.map(JavaSerialized::new).toLocalIterator(), JavaSerialized::content);
    }

    /** Brings all the elements of each partition's list to the driver, in order. */
    public static <T> List<T> collectAll(JavaRDD<List<T>> lists) {
        return collect(lists).stream().flatMap(List::stream).toList();
    }

    /** Caches an RDD until the run ends. A {@link CachedRdd} can be released earlier. */
    public static <T> JavaRDD<T> cached(JavaRDD<T> rdd) {
        return new CachedRdd<>(rdd).rdd();
    }

    /** The partitions of all, one after another. */
    public static <T> JavaRDD<T> union(List<JavaRDD<T>> rdds) {
        int half = rdds.size() / 2;
        return half == 0 ? rdds.get(0) : union(rdds.subList(0, half)).union(union(rdds.subList(half, rdds.size())));
    }

    /** Combines the elements at the same place in two RDDs. */
    public static <A, B, C> JavaRDD<C> zip(JavaRDD<A> left, JavaRDD<B> right, Function2<A, B, C> combine) {
        return left.zip(right).map(pair -> combine.call(pair._1(), pair._2()));
    }

    /** Makes each group of partitions one partition, without a shuffle. Groups may overlap. */
    public static <T> JavaRDD<T> coalesceGroups(JavaRDD<T> rdd, int[][] groups) {
        scala.Option<PartitionCoalescer> coalescer = scala.Option.apply(new GroupCoalescer(groups));
        return rdd.wrapRDD(rdd.rdd().coalesce(groups.length, false, coalescer, null));
    }

    /** The Cartesian product of two cached RDDs with one element per partition. Only accepted pairs get a task. */
    public static <A, B> JavaPairRDD<A, B> cartesian(JavaRDD<A> left, JavaRDD<B> right, PairFilter filter) {
        int width = right.getNumPartitions();
        JavaPairRDD<A, B> all = left.cartesian(right);
        scala.Function1<Object, Object> accepted = (scala.Function1<Object, Object> & Serializable)
                index -> filter.accepts((int) index / width, (int) index % width);
        return all.wrapRDD(PartitionPruningRDD.create(all.rdd(), accepted));
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record GroupCoalescer(int[][] groups) implements PartitionCoalescer, Serializable {
        @Override
        public PartitionGroup[] coalesce(int maxPartitions, RDD<?> parent) {
            PartitionGroup[] gathered = new PartitionGroup[groups.length];
            for (int i = 0; i < gathered.length; i++) {
                gathered[i] = new PartitionGroup(scala.Option.empty());
                for (int partition : groups[i]) {
                    gathered[i].partitions().addOne(parent.partitions()[partition]);
                }
            }
            return gathered;
        }
    }
}
