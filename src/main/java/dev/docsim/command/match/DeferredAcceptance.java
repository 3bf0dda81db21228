package dev.docsim.command.match;

import static dev.docsim.command.match.Assignment.WIDTH;

import dev.docsim.command.match.QueryLists.Exhausted;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.join.BlockPacker;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Point;
import dev.docsim.join.PointBlock;
import dev.docsim.kernel.VectorSpace;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Computes the greedy one-to-one assignment over all pairs from truncated lists, by deferred acceptance (Gale and
 * Shapley, 1962). Both sides rank pairs in the same order, so the greedy assignment is the only stable matching.
 *
 * <p>Each round runs {@link Assignment} on the listed pairs. A query is <i>exhausted</i> if it is then unmatched and
 * its list is truncated. The exhausted queries are joined again with the candidates that are
 * {@linkplain CandidateBlock available} to them, and may displace other queries. A candidate's pair only improves from
 * round to round, so a pair that is dropped is in no stable matching. Once no query is exhausted, the matching is
 * stable among all pairs.
 */
final class DeferredAcceptance {
    /** The shortest list that a query gets in a further join. */
    private static final int MIN_LIST_LENGTH = 16;

    /** Lists grow only while one round's lists have at most so many pairs. */
    private static final long MAX_PAIRS_PER_ROUND = 2_000_000;

    /** The most points in a block, which keeps its lists of the shortest length within a task's memory. */
    private static final int MAX_BLOCK_POINTS = (int) (MAX_PAIRS_PER_ROUND / MIN_LIST_LENGTH);

    private final JoinRequest.TopK request;
    private final int blockSize;
    private final int partitions;
    private final VectorSpace space;

    /** The candidates in blocks, one in each partition, and each non-empty block's index by its first key. */
    private record CandidateBlocks(CachedRdd<PointBlock> blocks, NavigableMap<Long, Integer> indexByFirstKey) {
        int getCount() {
            return blocks.rdd().getNumPartitions();
        }

        /** Sends each pair to its candidate's block, with the candidate's key first. */
        JavaRDD<long[]> route(JavaRDD<long[]> pairs) {
            NavigableMap<Long, Integer> indexes = indexByFirstKey;
            return Shuffles.route(
                    pairs.map(Assignment::swapSides),
                    WIDTH,
                    getCount(),
                    key -> indexes.floorEntry(key).getValue());
        }
    }

    /** The request's points are in {@code partitions} partitions. A {@code blockSize} of 0 is chosen from the data. */
    DeferredAcceptance(JoinRequest.TopK request, int partitions, int blockSize) {
        this.request = request;
        this.partitions = partitions;
        this.blockSize = blockSize;
        space = request.space().forRanking();
    }

    /** The assigned pairs, in the partitions of their queries. The {@code topK} lists are the request's result. */
    JavaRDD<long[]> assign(JoinResult topK) {
        int k = request.k();
        CachedRdd<QueryLists> state = assignListed(
                Shuffles.byKey(topK.strips().map(strip -> QueryLists.toRecords(strip, k)), WIDTH, partitions),
                topK.pairs());
        Exhausted exhausted = countExhausted(state);
        if (exhausted.count() == 0) {
            return state.rdd().map(QueryLists::matches);
        }
        CandidateBlocks candidates = packCandidates();
        long listLength = MIN_LIST_LENGTH;
        boolean withShared = false;
        while (exhausted.count() > 0) {
            // When one of many equal queries is displaced, all later ones shift, so they are joined again together. A
            // round with only the exhausted queries lies in between, because only such a round is sure to progress.
            withShared = !withShared && exhausted.anyShared();
            CachedRdd<QueryLists> previousState = state;
            long previousCount = exhausted.count();
            state = runRound(state.rdd(), candidates, exhausted.maxScore(), withShared, listLength);
            exhausted = countExhausted(state);
            previousState.release();
            // Queries that compete for the same candidates get only one match for each entry of a list.
            listLength = Math.min(exhausted.count(), (exhausted.count() > previousCount / 2 ? 4 : 1) * listLength);
            listLength = Math.max(MIN_LIST_LENGTH, listLength);
        }
        candidates.blocks().release();
        return state.rdd().map(QueryLists::matches);
    }

    /** The {@code records} are in the partitions of their queries, and have at most {@code pairCount} pairs. */
    private CachedRdd<QueryLists> assignListed(JavaRDD<long[]> records, long pairCount) {
        JavaRDD<long[]> matches =
                Assignment.oneToOne(records.map(QueryLists::selectPairs), pairCount, partitions, Assignment.FEW_PAIRS);
        return new CachedRdd<>(Rdds.zip(records, Shuffles.byKey(matches, WIDTH, partitions), QueryLists::new));
    }

    private static Exhausted countExhausted(CachedRdd<QueryLists> state) {
        return Rdds.collect(state.rdd().map(QueryLists::countExhausted)).stream()
                .reduce(Exhausted.NONE, Exhausted::merge);
    }

    private CandidateBlocks packCandidates() {
        JavaRDD<List<Point>> points = Objects.requireNonNull(request.candidates());
        CachedRdd<PointBlock> blocks = new CachedRdd<>(BlockPacker.forPairs(getCoreCount(), blockSize)
                .pack(points, space, PointBlock.Copies.KEEP, MAX_BLOCK_POINTS)
                .rdd());
        return new CandidateBlocks(
                blocks,
                new TreeMap<>(blocks.rdd()
                        .filter(block -> block.size() > 0)
                        .mapToPair(block -> new Tuple2<>(block.keys()[0], block.index()))
                        .collectAsMap()));
    }

    private int getCoreCount() {
        return request.queries().context().defaultParallelism();
    }

    /** No unlisted pair that can change the assignment scores above {@code maxScore}. */
    private CachedRdd<QueryLists> runRound(
            JavaRDD<QueryLists> state, CandidateBlocks blocks, int maxScore, boolean withShared, long listLength) {
        CachedRdd<CandidateBlock> candidates = CachedRdd.now(
                Rdds.zip(blocks.blocks().rdd(), blocks.route(state.map(QueryLists::matches)), CandidateBlock::of));
        JavaRDD<QueryLists> pruned = state.map(lists -> lists.pruneAbove(maxScore));
        JavaRDD<List<Point>> points =
                Rdds.zip(request.queries(), pruned, (queries, lists) -> lists.selectForJoin(queries, withShared));
        // Queries that compete should share a block, so there are only enough blocks to give every core a task.
        BlockPacker.Blocks packed = new BlockPacker(Math.max(1, getCoreCount() / blocks.getCount()), blockSize)
                .pack(points, space, PointBlock.Copies.FOLD, MAX_BLOCK_POINTS);
        CachedRdd<PointBlock> queries = CachedRdd.now(packed.rdd());
        int k = (int) Math.max(MIN_LIST_LENGTH, Math.min(listLength, MAX_PAIRS_PER_ROUND / packed.points()));

        JavaRDD<long[]> availablePairs = Rdds.zip(
                        candidates.rdd(),
                        blocks.route(pruned.map(lists -> QueryLists.selectPairs(lists.records()))),
                        CandidateBlock::selectAvailable)
                .map(Assignment::swapSides);
        // The status records are shuffled too, so that a task's lineage does not grow with each round.
        JavaRDD<long[]> nextRecords = Rdds.zip(
                Shuffles.byKey(availablePairs.union(pruned.map(QueryLists::selectStatuses)), WIDTH, partitions),
                Shuffles.byKey(join(queries.rdd(), candidates.rdd(), k, maxScore), WIDTH, partitions),
                QueryLists::replaceLists);
        long recordCount =
                nextRecords.map(records -> (long) records.length / WIDTH).fold(0L, Long::sum);
        queries.release();
        candidates.release();
        return assignListed(nextRecords, recordCount);
    }

    /** The records of the queries' new lists. */
    private JavaRDD<long[]> join(JavaRDD<PointBlock> queries, JavaRDD<CandidateBlock> candidates, int k, int maxScore) {
        int minScore = request.threshold().minScore();
        int blockCount = queries.getNumPartitions();
        JavaRDD<CandidateLists> partialLists = Rdds.cartesian(queries, candidates, (left, right) -> true)
                .map(blocks -> blocks._2().findAvailable(blocks._1(), k, minScore, maxScore));
        Shuffles.Splitter<CandidateLists, CandidateLists> toQueryBlock = lists -> IntStream.range(0, blockCount)
                .mapToObj(block -> block == lists.blockIndex() ? lists : null)
                .toList();
        JavaRDD<CandidateLists> mergedLists = Shuffles.exchange(partialLists, blockCount, toQueryBlock, partials -> {
            CandidateLists merged = partials.next();
            while (partials.hasNext()) {
                merged = merged.merge(partials.next());
            }
            return merged;
        });
        return Rdds.zip(queries, mergedLists, (block, lists) -> new BlockAssignment(block, lists, k).computeRecords());
    }
}
