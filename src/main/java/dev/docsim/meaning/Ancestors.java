package dev.docsim.meaning;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Set;
import net.sf.extjwnl.data.PointerType;

/** Searches WordNet breadth first for the ancestors of some senses. */
final class Ancestors {
    private Ancestors() {}

    /**
     * The senses and their ancestors, each with the fewest steps that reach it.
     *
     * @param firstSteps the pointers to follow from the senses themselves; later steps follow only hypernyms
     */
    static WordFeatures of(IntList senses, Set<PointerType> firstSteps, int maxSteps) {
        Long2IntOpenHashMap reached = new Long2IntOpenHashMap();
        IntList level = senses;
        for (int step = 0; !level.isEmpty(); step++) {
            IntList next = new IntArrayList();
            for (int sense : level.toIntArray()) {
                if (!reached.containsKey(sense)) {
                    reached.put(sense, step);
                    if (step < maxSteps) {
                        next.addAll(WordNet.follow(sense, step == 0 ? firstSteps : WordNet.HYPERNYMS));
                    }
                }
            }
            level = next;
        }
        return WordFeatures.of(reached);
    }
}
