package dev.docsim.incremental;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.Digest;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.corpus.Utf8Order;
import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import dev.docsim.engine.PackedStrings;
import dev.docsim.engine.Rdds;
import dev.docsim.input.IdOrder;
import dev.docsim.state.StateFiles;
import dev.docsim.state.StateFiles.Kind;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which documents a run has. Each partition stores a hash of each document's id and text. Since partitions are ranges
 * of ids, the next run's tasks find their unchanged documents in one or two of those files, without a shuffle.
 *
 * @param firstIds the {@link IdOrder#getSortKey} of each partition's first document
 */
record Membership(Ordinals ordinals, List<String> firstIds) implements Serializable {
    static final Membership EMPTY = new Membership(Ordinals.of(new int[0]), List.of());

    /** This run's membership, and how it relates to the last run's. */
    record Comparison(Membership membership, Renumbering renumbering) {}

    /** A partition's unchanged documents: their positions, and their last ordinals counted from {@code offset}. */
    private record Matches(int size, String firstId, BitSet positions, int offset, BitSet before)
            implements Serializable {}

    static Membership read(ArrayReader in) {
        return new Membership(
                new Ordinals(in.ints()), List.of(PackedStrings.read(in).toArray()));
    }

    void write(ArrayWriter out) throws IOException {
        out.write(ordinals.starts());
        PackedStrings.of(firstIds).write(out);
    }

    /** One for each position; 0 where there is no document. */
    static long[] hashes(AnalyzedPart part) {
        long[] hashes = new long[part.size()];
        for (int position = 0; position < hashes.length; position++) {
            if (part.status(position).isDocument()) {
                PackedInfos infos = part.infos();
                long id = Digest.of(infos.side(position).name() + " " + infos.id(position))
                        .high();
                hashes[position] = id + part.text(position).high();
            }
        }
        return hashes;
    }

    /** Compares a corpus with this one, whose hashes are in {@code files}. Where one is damaged, nothing matches. */
    Comparison compare(Corpus corpus, @Nullable StateFiles files) {
        IdOrder idOrder = corpus.input().idOrder();
        List<Matches> parts = Rdds.collect(corpus.parts().map(part -> matches(part, idOrder, files)));
        Ordinals now = Ordinals.of(parts.stream().mapToInt(Matches::size).toArray());
        BitSet unchangedBefore = new BitSet();
        BitSet unchangedNow = new BitSet();
        for (int partition = 0; partition < parts.size(); partition++) {
            Matches matches = parts.get(partition);
            int start = now.starts()[partition];
            matches.positions().stream().forEach(position -> unchangedNow.set(start + position));
            matches.before().stream().forEach(ordinal -> unchangedBefore.set(matches.offset() + ordinal));
        }
        return new Comparison(
                new Membership(now, parts.stream().map(Matches::firstId).toList()),
                new Renumbering(unchangedBefore, unchangedNow));
    }

    private Matches matches(AnalyzedPart part, IdOrder idOrder, @Nullable StateFiles files) {
        String firstId = part.size() == 0 ? "" : getSortKey(part, 0, idOrder);
        if (part.size() == 0 || firstIds.isEmpty() || files == null) {
            return new Matches(part.size(), firstId, new BitSet(), 0, new BitSet());
        }
        int first = partitionOf(firstId);
        int offset = ordinals.starts()[first];
        Long2IntOpenHashMap stored = new Long2IntOpenHashMap(part.size());
        for (int partition = first; partition <= partitionOf(getSortKey(part, part.size() - 1, idOrder)); partition++) {
            long[] hashes = files.readIfValid(partition, Kind.MEMBERS)
                    .map(ArrayReader::longs)
                    .orElse(new long[0]);
            for (int position = 0; position < hashes.length; position++) {
                stored.put(hashes[position], ordinals.starts()[partition] + position - offset);
            }
        }
        stored.remove(0);
        Matches matches = new Matches(part.size(), firstId, new BitSet(), offset, new BitSet());
        long[] hashes = hashes(part);
        for (int position = 0; position < hashes.length; position++) {
            int before = stored.getOrDefault(hashes[position], Renumbering.NONE);
            if (before != Renumbering.NONE) {
                matches.positions().set(position);
                matches.before().set(before);
            }
        }
        return matches;
    }

    private static String getSortKey(AnalyzedPart part, int position, IdOrder idOrder) {
        return idOrder.getSortKey(part.infos().side(position), part.infos().id(position));
    }

    private int partitionOf(String id) {
        int found = Collections.binarySearch(firstIds, id, Utf8Order::compare);
        return found >= 0 ? found : Math.max(0, ~found - 1);
    }
}
