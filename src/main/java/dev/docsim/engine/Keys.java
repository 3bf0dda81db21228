package dev.docsim.engine;

import java.util.Arrays;
import java.util.BitSet;

/** A document's key: its partition and its position there, in one long. Keys rise with the documents' ids. */
public final class Keys {
    private Keys() {}

    public static long of(int partition, int position) {
        return (long) partition << 32 | position;
    }

    public static int partition(long key) {
        return (int) (key >> 32);
    }

    public static int position(long key) {
        return (int) key;
    }

    /** The positions of some keys of one partition. */
    public static BitSet positions(long[] keys) {
        return Arrays.stream(keys).mapToInt(Keys::position).collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
