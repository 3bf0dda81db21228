package dev.docsim.ml;

import dev.docsim.UserError;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.KeyLookup;
import dev.docsim.engine.Keys;
import dev.docsim.engine.PackedStrings;
import dev.docsim.engine.Rdds;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Point;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.WeightVector;
import dev.docsim.pipeline.Workload;
import dev.docsim.vector.LsaBasis;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** A caller's vectors as the join takes them: checked, in id order, and cached until it is closed. */
final class VectorPoints implements AutoCloseable {
    private static final int BATCH_ROWS = 8192;

    /** A sorted partition has at most so many values, and fewer down to the minimum if that gives each core one. */
    private static final int MAX_PARTITION_VALUES = 8 << 20;

    private static final int MIN_PARTITION_VALUES = 1 << 16;

    /** A row's id and objects take about as much room as so many values. */
    private static final int VALUES_PER_ROW = 16;

    private final CachedRdd<Part> parts;
    private final List<Summary> summaries;

    /** A join's {@link Strip}, with ids in place of its keys. */
    record IdPairs(PackedStrings owners, ScoredPairs pairs, PackedStrings partners) implements Serializable {}

    /** One partition's points for each side, and the ids of all by position. */
    private record Part(List<List<Point>> sides, PackedStrings ids, Summary summary) implements Serializable {}

    private record Size(long rows, long values) implements Serializable {
        static Size of(List<VectorRow> batch) {
            return new Size(
                    batch.size(),
                    batch.stream().mapToLong(row -> row.coordinates().length).sum());
        }
    }

    /**
     * What the driver needs of a partition.
     *
     * @param counts the number of points on each side
     * @param sizes for each number of dimensions that occurs, an id that has it
     * @param error what is wrong with the first row that cannot be joined, if any
     */
    private record Summary(
            List<Integer> counts,
            Map<Integer, String> sizes,
            @Nullable String error) implements Serializable {}

    /** Each side has two columns: the id and the vector. */
    VectorPoints(List<Dataset<Row>> sides, boolean sharedIds) {
        int count = sides.size();
        JavaRDD<VectorRow> all = IntStream.range(0, count)
                .mapToObj(side -> sides.get(side).toDF("id", "vector").withColumn("side", functions.lit(side)))
                .reduce(Dataset::union)
                .orElseThrow()
                .javaRDD()
                .map(VectorRow::of);
        JavaSparkContext spark = new JavaSparkContext(all.context());
        // Cached, or the caller's vectors would be computed for each pass.
        CachedRdd<List<VectorRow>> batches =
                new CachedRdd<>(all.mapPartitions(rows -> Iterators.until(() -> nextBatch(rows))));
        try {
            List<Size> sizes = Rdds.collect(batches.rdd().map(Size::of));
            long rows = sizes.stream().mapToLong(Size::rows).sum();
            long values = sizes.stream().mapToLong(Size::values).sum() + VALUES_PER_ROW * rows;
            new Workload(Workload.pairsOf(rows), 0).warmUpKernel(true);
            long partitions = Math.max(
                    1 + values / MAX_PARTITION_VALUES,
                    Math.min(spark.defaultParallelism(), values / MIN_PARTITION_VALUES));
            BroadcastValue<CoordinateMapping> coordinates = new BroadcastValue<>(
                    spark,
                    new CoordinateMapping(
                            Rdds.stream(batches.rdd().mapPartitions(own -> Iterators.only(frequencies(own))))));
            parts = new CachedRdd<>(VectorRow.sort(batches.rdd(), (int) partitions)
                    .mapPartitionsWithIndex(
                            (partition, only) ->
                                    Iterators.only(read(partition, only.next(), count, sharedIds, coordinates.get())),
                            false));
            summaries = Rdds.collect(parts.rdd().map(Part::summary));
            coordinates.release();
        } finally {
            batches.release();
        }
    }

    private static @Nullable List<VectorRow> nextBatch(Iterator<VectorRow> rows) {
        return rows.hasNext() ? IteratorUtils.toList(IteratorUtils.boundedIterator(rows, BATCH_ROWS)) : null;
    }

    private static Part read(
            int partition, List<VectorRow> rows, int sideCount, boolean sharedIds, CoordinateMapping coordinates) {
        List<List<Point>> sides =
                Stream.<List<Point>>generate(ArrayList::new).limit(sideCount).toList();
        Map<Integer, String> sizes = new TreeMap<>();
        String error = null;
        WeightVector last = null;
        List<String> ids = new ArrayList<>();
        for (int position = 0; position < rows.size() && error == null && sizes.size() < 2; position++) {
            VectorRow row = rows.get(position);
            String id = row.id();
            WeightVector weights = row.vector();
            List<Point> side = sides.get(row.side());
            if (id == null || weights == null) {
                error = id == null
                        ? "A row has no id. Give each row one."
                        : "The id '" + id + "' has no vector. Filter out such rows.";
                break;
            }
            if (!side.isEmpty()
                    && ids.get(Keys.position(side.get(side.size() - 1).key())).equals(id)) {
                error = "The id '" + id + "' occurs twice. Give each row its own.";
            } else if (!Double.isFinite(LsaBasis.norm(weights.values()))) {
                error = "The vector of '" + id + "' has a value that is NaN or beyond float32. Mend or drop it.";
            }
            boolean sameAsLast =
                    sharedIds && weights.equals(last) && ids.get(position - 1).equals(id);
            long key = Keys.of(partition, position);
            side.add(new Point(key, sameAsLast ? key - 1 : key, coordinates.renumber(weights)));
            last = weights;
            ids.add(id);
            sizes.putIfAbsent(row.dimensions(), id);
        }
        Summary summary = new Summary(sides.stream().map(List::size).toList(), sizes, error);
        return new Part(sides, PackedStrings.of(ids), summary);
    }

    private static Int2IntOpenHashMap frequencies(Iterator<List<VectorRow>> batches) {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        batches.forEachRemaining(batch -> batch.forEach(row -> {
            for (int coordinate : row.coordinates()) {
                counts.addTo(coordinate, 1);
            }
        }));
        return counts;
    }

    /** The vectors' common size. This is where bad rows are refused, so that no Spark error wraps the message. */
    int checkedDimensions() {
        Map<Integer, String> sizes = new TreeMap<>();
        for (Summary summary : summaries) {
            if (summary.error != null) {
                throw new UserError(summary.error);
            }
            summary.sizes.forEach(sizes::putIfAbsent);
        }
        if (sizes.size() > 1) {
            throw new UserError(sizes.entrySet().stream()
                    .limit(2)
                    .map(size -> "'" + size.getValue() + "' has " + size.getKey())
                    .collect(Collectors.joining(
                            " and ", "The vectors differ in size: ", ". Make them all with one model.")));
        }
        return sizes.keySet().stream().findFirst().orElse(0);
    }

    long count(int side) {
        return summaries.stream().mapToLong(summary -> summary.counts.get(side)).sum();
    }

    JavaRDD<List<Point>> of(int side) {
        return parts.rdd().map(part -> part.sides.get(side));
    }

    /** The join's result with its ids, cached, so that it outlives these points. */
    JavaRDD<IdPairs> withIds(JoinResult joined) {
        KeyLookup.Source<Part, PackedStrings> ids = part -> positions -> PackedStrings.of(
                Arrays.stream(positions).mapToObj(part.ids::get).toList());
        return CachedRdd.now(KeyLookup.of(joined.strips(), Strip::keys, parts.rdd(), ids, Integer.MAX_VALUE)
                        .map(found -> new IdPairs(
                                ids(found.batch().owners(), found),
                                found.batch().pairs(),
                                ids(found.batch().partners(), found))))
                .rdd();
    }

    private static PackedStrings ids(long[] keys, KeyLookup<Strip, PackedStrings> found) {
        PackedStrings.Builder ids = new PackedStrings.Builder();
        Arrays.stream(keys).mapToObj(found::get).forEach(id -> ids.add(id.table(), id.row()));
        return ids.build();
    }

    @Override
    public void close() {
        parts.release();
    }
}
