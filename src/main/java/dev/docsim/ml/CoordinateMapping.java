package dev.docsim.ml;

import dev.docsim.kernel.WeightVector;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Serializable;
import java.util.Iterator;

/** Renumbers a caller's coordinates for the kernel: commonest first, without those that only one vector has. */
final class CoordinateMapping implements Serializable {
    private final Int2IntOpenHashMap numbers = new Int2IntOpenHashMap();

    /** Takes, for each partition, how many of its vectors have each coordinate. */
    CoordinateMapping(Iterator<Int2IntOpenHashMap> frequencies) {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        frequencies.forEachRemaining(ofPart ->
                ofPart.int2IntEntrySet().fastForEach(entry -> counts.addTo(entry.getIntKey(), entry.getIntValue())));
        long[] order = counts.int2IntEntrySet().stream()
                .filter(entry -> entry.getIntValue() > 1)
                .mapToLong(entry -> (long) -entry.getIntValue() << 32 | entry.getIntKey())
                .sorted()
                .toArray();
        for (int number = 0; number < order.length; number++) {
            numbers.put((int) order[number], number);
        }
    }

    WeightVector renumber(WeightVector vector) {
        long[] entries = new long[vector.values().length];
        for (int i = 0; i < entries.length; i++) {
            int number = numbers.getOrDefault(vector.terms()[i], WeightVector.UNSHARED);
            entries[i] = WeightVector.entry(number, vector.values()[i]);
        }
        return WeightVector.of(entries, entries.length);
    }
}
