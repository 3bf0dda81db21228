package dev.docsim.nightly;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.Digest;
import dev.docsim.corpus.Fingerprint;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.Cell;
import dev.docsim.state.StateFiles;
import dev.docsim.state.StateFiles.Kind;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * What a run read, as hashes, to compare with the last run without bringing either to the driver.
 *
 * @param parts for each partition, two hashes for each document or pair: of its side and id, and of its content
 * @param fingerprint of everything that was found, documents or not
 * @param degraded how many documents are empty or share their text with another
 */
record InputInventory(JavaRDD<long[]> parts, String fingerprint, long degraded) {
    /** The bits of a content hash that stand for the title. In an inventory of docsim 0.3, they do not. */
    private static final long TITLE_BITS = (1L << 24) - 1;

    /**
     * The documents that differ from the last run's.
     *
     * @param examples the first few of each kind of change, by the hashes of their ids
     */
    record Changes(long added, long changed, long removed, Map<String, List<Long>> examples) implements Serializable {
        private static final int MAX_EXAMPLES = 100;

        Changes(long added, long changed, long removed) {
            this(added, changed, removed, Map.of());
        }

        Changes plus(Changes other) {
            Map<String, List<Long>> both = new HashMap<>(examples);
            other.examples.forEach((kind, hashes) -> both.merge(kind, hashes, (a, b) -> first(ListUtils.union(a, b))));
            return new Changes(added + other.added, changed + other.changed, removed + other.removed, both);
        }

        private static List<Long> first(List<Long> hashes) {
            return hashes.stream().sorted().limit(MAX_EXAMPLES).toList();
        }
    }

    /** A partition's share of {@code parts}, of the fingerprint, and the hashes of its non-empty texts. */
    @SuppressWarnings("ArrayRecordComponent")
    private record PartHashes(long[] documents, long sum, long[] texts) implements Serializable {}

    static InputInventory of(Corpus corpus) {
        JavaRDD<PartHashes> hashes = Rdds.cached(corpus.parts().map(InputInventory::hash));
        long sum = hashes.map(PartHashes::sum).fold(0L, Long::sum);
        long identical = Shuffles.byHash(hashes.map(PartHashes::texts), 1, hashes.getNumPartitions())
                .map(InputInventory::countIdentical)
                .fold(0L, Long::sum);
        List<String> columns = new TreeMap<>(corpus.input().columns())
                .values().stream()
                        .flatMap(List::stream)
                        .map(column -> column.name() + " " + column.type().encode())
                        .toList();
        String fingerprint = new Fingerprint()
                .add("documents", sum)
                .add("id-order", corpus.input().idOrder().describe())
                .add("columns", String.join("\0", columns))
                .toHex();
        long degraded = identical + corpus.counts().count(ReadStatus.EMPTY);
        return new InputInventory(hashes.map(PartHashes::documents), fingerprint, degraded);
    }

    private static PartHashes hash(AnalyzedPart part) {
        LongArrayList documents = new LongArrayList();
        LongArrayList texts = new LongArrayList();
        long sum = 0;
        PackedInfos infos = part.infos();
        for (int position = 0; position < part.size(); position++) {
            String identity = identity(infos, position);
            List<String> cells = infos.cells(position);
            String labelAndCells = infos.label(position)
                    + '\0'
                    + cells.stream().map(cell -> Cell.decode(cell).text()).collect(Collectors.joining("\0"))
                    + (infos.stratum(position) == 0 ? "" : "\0" + infos.stratum(position));
            String text = part.text(position).toString() + part.status(position).isDocument();
            long contentHash =
                    Digest.of(String.join("\0", identity, labelAndCells, text)).high();
            // The result also depends on a file's bytes, on their decoding, and on the cells' types.
            String source = part.analyses().content(part.rows()[position])
                    + part.decoding(position).pack()
                    + String.join("\0", cells);
            sum += Digest.of(contentHash + "\0" + source + "\0" + infos.title(position))
                    .high();
            // A pair's first entry carries the whole row, and so stands for the pair.
            if (part.status(position).isDocument()
                    && !part.repeats().get(position)
                    && infos.side(position) != Side.SECOND_TEXT) {
                documents.add(Digest.of(identity).high());
                documents.add((contentHash & ~TITLE_BITS)
                        | ((contentHash + infos.title(position).hashCode()) & TITLE_BITS));
            }
            if (part.status(position) == ReadStatus.OK && !part.repeats().get(position)) {
                texts.add(part.text(position).high());
            }
        }
        return new PartHashes(documents.toLongArray(), sum, texts.toLongArray());
    }

    /** Stored inventories of format 1 have this word for the first input. */
    static String identity(PackedInfos infos, int position) {
        return (infos.side(position) == Side.INPUT
                        ? "FIRST"
                        : infos.side(position).name()) + " " + infos.id(position);
    }

    private static long countIdentical(long[] texts) {
        Long2IntOpenHashMap copies = new Long2IntOpenHashMap();
        Arrays.stream(texts).forEach(text -> copies.addTo(text, 1));
        return copies.values()
                .intStream()
                .filter(count -> count > 1)
                .asLongStream()
                .sum();
    }

    /** Empty if the earlier inventory cannot be read whole. */
    Optional<Changes> changesSince(Engine engine, RunFolders.Run previousRun) {
        JavaSparkContext spark = engine.spark();
        StateFiles files = previousRun.openState(engine.storage());
        int partitions = StateFiles.count(previousRun.manifest(), Kind.INVENTORY);
        long comparedBits = previousRun.manifest().state().containsKey(StateFiles.RUN_ID) ? -1 : ~TITLE_BITS;
        int reducers = parts.getNumPartitions();
        JavaRDD<Integer> numbers =
                spark.parallelize(IntStream.range(0, partitions).boxed().toList(), Math.max(1, partitions));
        JavaRDD<long[]> earlier = Rdds.cached(
                numbers.flatMap(number -> files.readIfValid(number, Kind.INVENTORY).map(ArrayReader::longs).stream()
                        .iterator()));
        if (partitions == 0 || earlier.count() < partitions) {
            return Optional.empty();
        }
        JavaRDD<Long2LongOpenHashMap> before =
                Shuffles.byHash(earlier, 2, reducers).map(InputInventory::byId);
        JavaRDD<Long2LongOpenHashMap> now = Shuffles.byHash(parts, 2, reducers).map(InputInventory::byId);
        return Rdds.collect(Rdds.zip(before, now, (previous, current) -> compare(previous, current, comparedBits)))
                .stream()
                .reduce(Changes::plus);
    }

    private static Long2LongOpenHashMap byId(long[] records) {
        Long2LongOpenHashMap contents = new Long2LongOpenHashMap();
        for (int at = 0; at < records.length; at += 2) {
            contents.put(records[at], records[at + 1]);
        }
        return contents;
    }

    private static Changes compare(Long2LongOpenHashMap before, Long2LongOpenHashMap now, long comparedBits) {
        List<Long> added = now.keySet()
                .longStream()
                .filter(key -> !before.containsKey(key))
                .boxed()
                .toList();
        List<Long> changed = now.keySet()
                .longStream()
                .filter(key -> before.containsKey(key) && ((before.get(key) ^ now.get(key)) & comparedBits) != 0)
                .boxed()
                .toList();
        List<Long> removed = before.keySet()
                .longStream()
                .filter(key -> !now.containsKey(key))
                .boxed()
                .toList();
        return new Changes(
                added.size(),
                changed.size(),
                removed.size(),
                Map.of(
                        "added",
                        Changes.first(added),
                        "changed",
                        Changes.first(changed),
                        "removed",
                        Changes.first(removed)));
    }
}
