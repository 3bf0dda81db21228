package dev.docsim.incremental;

import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Rdds;
import dev.docsim.join.BlockPacker;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.Point;
import dev.docsim.join.PointBlock;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.state.StateFiles.Kind;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * The points of a join, and how they are cut into blocks.
 *
 * @param candidates null if the queries are also the candidates
 * @param blockSize points in a block, or 0 to choose
 */
record JoinSides(
        VectorSpace space,
        JavaRDD<List<Point>> queries,
        @Nullable JavaRDD<List<Point>> candidates,
        ListRule rule,
        int blockSize) {

    static JoinSides of(JoinRequest request, ListRule rule, int blockSize) {
        if (request instanceof JoinRequest.TopK topK) {
            return new JoinSides(topK.space(), topK.queries(), topK.candidates(), rule, blockSize);
        }
        JoinRequest.Pairs pairs = (JoinRequest.Pairs) request;
        return new JoinSides(pairs.space(), pairs.points(), null, rule, blockSize);
    }

    boolean isSymmetric() {
        return candidates == null;
    }

    /** Each side's blocks, by the kind of file that has their history. */
    Map<Kind, JavaRDD<TrackedBlock>> track(BroadcastValue<Changes> changes) {
        Map<Kind, JavaRDD<TrackedBlock>> sides = new EnumMap<>(Kind.class);
        sides.put(Kind.QUERIES, track(queries, Kind.QUERIES, changes));
        if (candidates != null) {
            sides.put(Kind.CANDIDATES, track(candidates, Kind.CANDIDATES, changes));
        }
        return sides;
    }

    private JavaRDD<TrackedBlock> track(JavaRDD<List<Point>> points, Kind kind, BroadcastValue<Changes> changes) {
        return pack(points, BlockPacker.forPairs(cores(), blockSize))
                .map(block -> TrackedBlock.of(block, changes.get(), kind));
    }

    /** The chosen points, in as few blocks as give every core a task when each meets {@code otherBlocks}. */
    JavaRDD<PointBlock> select(Kind side, BroadcastValue<BitSet> chosen, Ordinals ordinals, int otherBlocks) {
        JavaRDD<List<Point>> all = side == Kind.CANDIDATES && candidates != null ? candidates : queries;
        JavaRDD<List<Point>> points = Rdds.cached(all.map(list -> list.stream()
                .filter(point -> chosen.get().get(ordinals.ordinal(point.key())))
                .toList()));
        return Rdds.cached(pack(points, new BlockPacker((cores() + otherBlocks - 1) / otherBlocks, blockSize)));
    }

    private JavaRDD<PointBlock> pack(JavaRDD<List<Point>> points, BlockPacker packer) {
        return rule.isTopK()
                ? packer.packForTopK(points, space, rule.length()).rdd()
                : packer.pack(points, space, PointBlock.Copies.KEEP, Integer.MAX_VALUE)
                        .rdd();
    }

    private int cores() {
        return queries.context().defaultParallelism();
    }
}
