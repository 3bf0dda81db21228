package dev.docsim.corpus;

import dev.docsim.text.TermKind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;

/** One text's graph of words: an edge leads to each term from the other terms of its kind just before it. */
@SuppressWarnings("EnumOrdinal")
final class WordGraph {
    private static final int WINDOW = 3;
    private static final int NONE = -1;

    private final int[][] recentByKind = new int[TermKind.values().length][WINDOW];
    private LongOpenHashSet edges = new LongOpenHashSet();
    private Int2IntOpenHashMap degrees = new Int2IntOpenHashMap();

    WordGraph() {
        clearWindows();
    }

    void add(TermKind kind, int term) {
        int[] recent = recentByKind[kind.ordinal()];
        for (int earlier : recent) {
            if (earlier != NONE && earlier != term && edges.add((long) earlier << 32 | term)) {
                degrees.addTo(term, 1);
            }
        }
        System.arraycopy(recent, 0, recent, 1, WINDOW - 1);
        recent[0] = term;
    }

    /** These terms' in-degrees; the graph is then ready for the next text. */
    int[] takeDegrees(int[] terms) {
        int[] taken = new int[terms.length];
        Arrays.setAll(taken, i -> degrees.get(terms[i]));
        edges = new LongOpenHashSet(256);
        degrees = new Int2IntOpenHashMap(128);
        clearWindows();
        return taken;
    }

    private void clearWindows() {
        for (int[] recent : recentByKind) {
            Arrays.fill(recent, NONE);
        }
    }
}
