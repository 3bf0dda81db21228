package dev.docsim.incremental;

import dev.docsim.kernel.ScoredPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Merges a block's rescored lists with what the join of the fresh points adds to them. Not thread-safe. */
final class ListMerger {
    private final ListRule rule;
    private final Fresh fresh;
    private final Lists rescored;
    private final List<Additions> additions;

    /** For each of the additions, its next row. */
    private final int[] next;

    /** The current list's pairs, each as an index into {@link #sources} and a position there. */
    private final IntArrayList sourceOf = new IntArrayList();

    private final IntArrayList positionOf = new IntArrayList();

    /** The additions' pairs, and last the rescored ones. */
    private final ScoredPairs[] sources;

    /** For each of the current list's pairs, a number that sorts as the rule's order does. */
    private final LongArrayList sortKeys = new LongArrayList();

    private int[] order = {};

    ListMerger(ListRule rule, Fresh fresh, Lists rescored, List<Additions> additions) {
        this.rule = rule;
        this.fresh = fresh;
        this.rescored = rescored;
        this.additions = additions;
        next = new int[additions.size()];
        sources = Stream.concat(additions.stream().map(Additions::pairs), Stream.of(rescored.pairs()))
                .toArray(ScoredPairs[]::new);
    }

    Lists merge() {
        int[] owners = rescored.owners();
        int[] ceilings = new int[owners.length];
        ScoredPairs.Builder pairs = new ScoredPairs.Builder(rescored.pairs().scores().length);
        for (int point = 0; point < owners.length; point++) {
            ceilings[point] = fresh.queries().get(owners[point]) ? rule.floor() - 1 : rescored.ceilings()[point];
            gather(point, ceilings[point]);
            copyInOrder(pairs);
        }
        ScoredPairs merged = pairs.build();
        Arrays.setAll(ceilings, point -> rule.ceiling(merged, point, ceilings[point]));
        return new Lists(owners, ceilings, merged);
    }

    /** A stored partner that is fresh has been found again, if it is still above the ceiling. */
    private void gather(int point, int ceiling) {
        sourceOf.clear();
        positionOf.clear();
        sortKeys.clear();
        int owner = rescored.owners()[point];
        ScoredPairs stored = rescored.pairs();
        if (!fresh.queries().get(owner)) {
            for (int at = stored.from(point); at < stored.to(point); at++) {
                if (!fresh.candidates().get(stored.others()[at])) {
                    add(additions.size(), at, ceiling);
                }
            }
        }
        for (int source = 0; source < next.length; source++) {
            int[] owners = additions.get(source).owners();
            if (next[source] < owners.length && owners[next[source]] == owner) {
                int row = next[source]++;
                for (int at = sources[source].from(row); at < sources[source].to(row); at++) {
                    add(source, at, ceiling);
                }
            }
        }
    }

    private void add(int source, int position, int ceiling) {
        int score = sources[source].scores()[0][position];
        if (score > ceiling) {
            sourceOf.add(source);
            positionOf.add(position);
            sortKeys.add(
                    (rule.isTopK() ? (long) -score << 32 : 0) | sources[source].others()[position]);
        }
    }

    private void copyInOrder(ScoredPairs.Builder pairs) {
        order = IntArrays.grow(order, sortKeys.size());
        for (int i = 0; i < sortKeys.size(); i++) {
            order[i] = i;
        }
        LongArrays.radixSortIndirect(order, sortKeys.elements(), 0, sortKeys.size(), false);
        for (int i = 0; i < Math.min(sortKeys.size(), rule.length()); i++) {
            ScoredPairs source = sources[sourceOf.getInt(order[i])];
            int position = positionOf.getInt(order[i]);
            pairs.copy(source.others()[position], source, position);
        }
        pairs.endRow();
    }
}
