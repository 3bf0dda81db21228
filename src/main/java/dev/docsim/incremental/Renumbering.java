package dev.docsim.incremental;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Translates the {@link Ordinals} of unchanged documents between the last run and this one. Both are sorted by id, so
 * one bit for each document is enough: the n-th unchanged document of the one is the n-th of the other.
 */
final class Renumbering implements Serializable {
    /** In place of the ordinal of a document that the other run does not have. */
    static final int NONE = -1;

    private final BitSet unchangedBefore;
    private final BitSet unchangedNow;
    private transient int @Nullable [] forward;
    private transient int @Nullable [] backward;

    Renumbering(BitSet unchangedBefore, BitSet unchangedNow) {
        this.unchangedBefore = unchangedBefore;
        this.unchangedNow = unchangedNow;
    }

    int unchanged() {
        return unchangedNow.cardinality();
    }

    /** This run's ordinals for some of the last run's. */
    int[] now(int[] before) {
        return translate(before, forward());
    }

    /** The last run's ordinals for some of this run's. */
    int[] before(int[] now) {
        return translate(now, backward());
    }

    private synchronized int[] forward() {
        if (forward == null) {
            forward = table(unchangedBefore, unchangedNow);
        }
        return forward;
    }

    private synchronized int[] backward() {
        if (backward == null) {
            backward = table(unchangedNow, unchangedBefore);
        }
        return backward;
    }

    private static int[] table(BitSet from, BitSet to) {
        int[] table = new int[from.length()];
        Arrays.fill(table, NONE);
        int target = -1;
        for (int source = from.nextSetBit(0); source >= 0; source = from.nextSetBit(source + 1)) {
            target = to.nextSetBit(target + 1);
            table[source] = target;
        }
        return table;
    }

    private static int[] translate(int[] ordinals, int[] table) {
        int[] translated = new int[ordinals.length];
        for (int i = 0; i < translated.length; i++) {
            translated[i] = ordinals[i] < table.length ? table[ordinals[i]] : NONE;
        }
        return translated;
    }
}
