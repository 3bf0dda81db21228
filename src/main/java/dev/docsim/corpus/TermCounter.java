package dev.docsim.corpus;

import dev.docsim.analyzer.TermSink;
import dev.docsim.engine.PackedStrings;
import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the terms of one text after another, numbering them in one growing dictionary. Not thread-safe. */
@SuppressWarnings("EnumOrdinal")
public final class TermCounter implements TermSink {
    private static final int[] NO_DEGREES = {};
    private static final int KINDS = TermKind.values().length;

    private final boolean countsStopped;
    private final @Nullable WordGraph graph;
    private final List<String> keys = new ArrayList<>();
    private final List<Object2IntOpenHashMap<String>> numbersByKind = new ArrayList<>();
    private final IntArrayList currentTerms = new IntArrayList();

    private final LongArrayList currentHashes = new LongArrayList();

    /** For each of the current text's columns that has ended, its weight, and the counts at its end. */
    private final FloatArrayList columnWeights = new FloatArrayList();

    private final List<int[]> countsAfterColumns = new ArrayList<>();

    /** The current text's count of each term in the dictionary. */
    private int[] counts = new int[1024];

    /** The flags are those of an {@link AnalysisConfig}. */
    public TermCounter(boolean degrees, boolean stopped) {
        graph = degrees ? new WordGraph() : null;
        countsStopped = stopped;
        for (int slot = 0; slot < 2 * KINDS; slot++) {
            Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>(16, 0.5f);
            numbers.defaultReturnValue(-1);
            numbersByKind.add(numbers);
        }
    }

    /** Ends one of a text's weighted columns. */
    void endColumn(float weight) {
        columnWeights.add(weight);
        countsAfterColumns.add(
                currentTerms.intStream().map(term -> counts[term]).toArray());
    }

    private ColumnCounts takeColumns(int terms) {
        int columns = columnWeights.size();
        if (columns == 0) {
            return ColumnCounts.NONE;
        }
        int[] byColumn = new int[terms * columns];
        int[] before = {};
        for (int column = 0; column < columns; column++) {
            int[] after = countsAfterColumns.get(column);
            for (int i = 0; i < after.length; i++) {
                byColumn[i * columns + column] = after[i] - (i < before.length ? before[i] : 0);
            }
            before = after;
        }
        ColumnCounts taken = new ColumnCounts(columnWeights.toFloatArray(), byColumn);
        columnWeights.clear();
        countsAfterColumns.clear();
        return taken;
    }

    /** Returns the counts since the last call, and resets them for the next text. */
    public TermCounts takeCounts() {
        int[] terms = currentTerms.toIntArray();
        currentTerms.clear();
        int[] taken = new int[terms.length];
        for (int i = 0; i < terms.length; i++) {
            taken[i] = counts[terms[i]];
            counts[terms[i]] = 0;
        }
        long[] hashes = currentHashes.toLongArray();
        currentHashes.clear();
        return new TermCounts(
                terms, taken, graph == null ? NO_DEGREES : graph.takeDegrees(terms), hashes, takeColumns(terms.length));
    }

    @Override
    public void hashed(long shingle) {
        currentHashes.add(shingle);
    }

    @Override
    public void accept(TermKind kind, String text) {
        int term = add(number(kind, text, false));
        if (graph != null) {
            graph.add(kind, term);
        }
    }

    @Override
    public void stopped(TermKind kind, String text) {
        if (countsStopped) {
            add(number(kind, text, true));
        }
    }

    private int add(int term) {
        if (counts[term]++ == 0) {
            currentTerms.add(term);
        }
        return term;
    }

    /** The term's number in the dictionary, to which it is added if it is new. */
    int number(String key) {
        String plain = Term.unstopped(key);
        return number(Term.kind(plain), Term.text(plain), Term.isStopped(key));
    }

    private int number(TermKind kind, String text, boolean stopped) {
        Object2IntOpenHashMap<String> numbers = numbersByKind.get(kind.ordinal() + (stopped ? KINDS : 0));
        int term = numbers.getInt(text);
        if (term < 0) {
            term = keys.size();
            numbers.put(text, term);
            keys.add(stopped ? Term.stopped(Term.key(kind, text)) : Term.key(kind, text));
            counts = IntArrays.grow(counts, keys.size());
        }
        return term;
    }

    /** The keys of all terms so far, by number. */
    public PackedStrings dictionary() {
        return PackedStrings.of(keys);
    }
}
