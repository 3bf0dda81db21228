package dev.docsim.vector;

import dev.docsim.corpus.ColumnCounts;
import dev.docsim.corpus.TermCounts;
import dev.docsim.engine.PackedStrings;
import dev.docsim.kernel.WeightVector;
import dev.docsim.meaning.WeightedTerms;
import dev.docsim.method.Method;
import dev.docsim.weight.CorpusSize;
import dev.docsim.weight.DocumentSize;
import dev.docsim.weight.TermStatistics;
import dev.docsim.weight.Weighting;
import java.util.Arrays;

/** Turns term counts over one dictionary into weights, using the IDF table. */
public final class Weigher {
    /** In place of a term's number in the table: no other document has it. */
    private static final int UNIQUE = -1;

    private static final int PRUNED = -2;

    private final Weighting weighting;
    private final CorpusSize corpus;
    private final String[] keys;
    private final int[] tableNumbers;
    private final double[] globalFactors;

    /** What a term is that the table does not list. */
    public enum Unlisted {
        /** Only one document has it, as when the table is this corpus's own. */
        UNIQUE,
        /** The table is another corpus's, which has no coordinate for the term. */
        DROPPED
    }

    public Weigher(PackedStrings dictionary, TermTable table, CorpusSize corpus, Method method, Unlisted unlisted) {
        this.weighting = method.weighting();
        this.corpus = corpus;
        keys = dictionary.toArray();
        tableNumbers = new int[dictionary.size()];
        globalFactors = new double[dictionary.size()];
        long max = method.maxDocuments(corpus.documents());
        for (int term = 0; term < tableNumbers.length; term++) {
            int number = table.find(keys[term]);
            long ifUnlisted = unlisted == Unlisted.UNIQUE ? 1 : 0;
            long documents = number < 0 ? ifUnlisted : table.documents(number);
            tableNumbers[term] = documents < method.minDf() || documents > max ? PRUNED : number;
            if (tableNumbers[term] >= 0) {
                globalFactors[term] = weighting.global(table.statistics(number), corpus);
            }
        }
    }

    /** A weight for each of the document's terms, in their order; NaN for a pruned term. */
    public float[] weigh(TermCounts termCounts) {
        DocumentSize size = new DocumentSize(termCounts.length(), termCounts.size());
        if (termCounts.byColumn().columns() > 0) {
            return weighColumns(termCounts, size);
        }
        float[] weights = new float[termCounts.size()];
        for (int i = 0; i < weights.length; i++) {
            double global = global(termCounts.terms()[i], termCounts.counts()[i], size);
            weights[i] = (float) (weighting.local(termCounts.counts()[i], termCounts.degree(i), size, corpus) * global);
        }
        return weights;
    }

    private double global(int term, int count, DocumentSize size) {
        return switch (tableNumbers[term]) {
            case PRUNED -> Double.NaN;
            case UNIQUE -> weighting.global(new TermStatistics(1, count, size.length()), corpus);
            default -> globalFactors[term];
        };
    }

    /** Weighs each column as a text of its own, scales it to the length of its weight, and adds them up. */
    private float[] weighColumns(TermCounts termCounts, DocumentSize size) {
        ColumnCounts byColumn = termCounts.byColumn();
        double[] globals = new double[termCounts.size()];
        Arrays.setAll(globals, i -> global(termCounts.terms()[i], termCounts.counts()[i], size));
        double[] sums = new double[globals.length];
        for (int column = 0; column < byColumn.columns(); column++) {
            double[] own = weighColumn(termCounts, column, globals);
            double squares = 0;
            for (double weight : own) {
                squares += weight * weight;
            }
            for (int i = 0; squares > 0 && i < sums.length; i++) {
                sums[i] += byColumn.weights()[column] * own[i] / Math.sqrt(squares);
            }
        }
        float[] weights = new float[sums.length];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = Double.isNaN(globals[i]) ? Float.NaN : (float) sums[i];
        }
        return weights;
    }

    private double[] weighColumn(TermCounts termCounts, int column, double[] globals) {
        long length = 0;
        int distinct = 0;
        for (int i = 0; i < globals.length; i++) {
            length += termCounts.byColumn().count(i, column);
            distinct += Math.min(1, termCounts.byColumn().count(i, column));
        }
        DocumentSize size = new DocumentSize(length, distinct);
        double[] weights = new double[globals.length];
        for (int i = 0; i < weights.length; i++) {
            int count = termCounts.byColumn().count(i, column);
            if (count > 0 && !Double.isNaN(globals[i])) {
                weights[i] = weighting.local(count, termCounts.degree(i), size, corpus) * globals[i];
            }
        }
        return weights;
    }

    /** The document's terms and weights, for scoring word by word. */
    public WeightedTerms weightedTerms(TermCounts termCounts) {
        float[] weights = weigh(termCounts);
        String[] words = new String[weights.length];
        int kept = 0;
        for (int i = 0; i < weights.length; i++) {
            if (!Float.isNaN(weights[i])) {
                words[kept] = keys[termCounts.terms()[i]];
                weights[kept++] = weights[i];
            }
        }
        return new WeightedTerms(Arrays.copyOf(words, kept), Arrays.copyOf(weights, kept));
    }

    /** The document's vector, for the join. */
    public WeightVector vector(TermCounts termCounts) {
        float[] weights = weigh(termCounts);
        long[] entries = new long[weights.length];
        int kept = 0;
        for (int i = 0; i < weights.length; i++) {
            int number = tableNumbers[termCounts.terms()[i]];
            if (number != PRUNED) {
                entries[kept++] = WeightVector.entry(number == UNIQUE ? WeightVector.UNSHARED : number, weights[i]);
            }
        }
        return WeightVector.of(entries, kept);
    }
}
