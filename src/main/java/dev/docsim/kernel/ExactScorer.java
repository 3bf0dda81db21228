package dev.docsim.kernel;

import dev.docsim.measure.Scores;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;

/** Scores one row at a time against rows of another block, in float64 and in term order. Not thread-safe. */
public final class ExactScorer {
    /** With more terms, as shingles have, an array for all of them would be slow to make and to read. */
    private static final int MAX_DENSE_TERMS = 1 << 20;

    private final Block own;
    private final Block others;
    private final boolean dense;

    /** For each measure, the selected row's values: by term if {@link #dense}, and otherwise by slot. */
    private final double[][] selectedValues;

    /** Numbers the selected row's terms from 1. Any other term gets slot 0, whose value is 0. */
    private Int2IntOpenHashMap slots = new Int2IntOpenHashMap(0);

    private final int[] scores;
    private int selected = -1;

    public ExactScorer(Block own, Block others) {
        this.own = own;
        this.others = others;
        int termLimit = Math.max(own.termLimit, others.termLimit);
        dense = termLimit <= MAX_DENSE_TERMS;
        selectedValues = new double[own.values.length][dense ? termLimit : 0];
        scores = new int[selectedValues.length];
    }

    /** The published score under one measure. Calls for the same row should follow each other. */
    public int score(int row, int other, int measure) {
        if (row != selected) {
            select(row);
        }
        double[] byTerm = selectedValues[measure];
        double[] values = others.values[measure];
        int[] terms = others.terms;
        double dot = 0;
        for (int at = others.starts[other], end = others.starts[other + 1]; at < end; at++) {
            dot += byTerm[dense ? terms[at] : slots.get(terms[at])] * values[at];
        }
        return Scores.of(
                own.space.measures().get(measure), dot, own.moments[measure][row], others.moments[measure][other]);
    }

    /** Adds a pair whose ranking score is known, with its scores under the other measures. */
    public void addTo(ScoredPairs.Builder pairs, int row, int other, int rankingScore) {
        scores[0] = rankingScore;
        for (int measure = 1; measure < scores.length; measure++) {
            scores[measure] = score(row, other, measure);
        }
        pairs.add(other, scores);
    }

    private void select(int row) {
        if (dense) {
            scatter(row);
        } else {
            slots = new Int2IntOpenHashMap(own.length(row), Hash.VERY_FAST_LOAD_FACTOR);
            for (int at = own.starts[row]; at < own.starts[row + 1]; at++) {
                slots.put(own.terms[at], slots.size() + 1);
            }
            for (int measure = 0; measure < selectedValues.length; measure++) {
                selectedValues[measure] = DoubleArrays.grow(selectedValues[measure], own.length(row) + 1);
                System.arraycopy(own.values[measure], own.starts[row], selectedValues[measure], 1, own.length(row));
            }
        }
        selected = row;
    }

    private void scatter(int row) {
        for (int measure = 0; measure < selectedValues.length; measure++) {
            double[] byTerm = selectedValues[measure];
            if (selected >= 0) {
                for (int at = own.starts[selected]; at < own.starts[selected + 1]; at++) {
                    byTerm[own.terms[at]] = 0;
                }
            }
            for (int at = own.starts[row]; at < own.starts[row + 1]; at++) {
                byTerm[own.terms[at]] = own.values[measure][at];
            }
        }
    }
}
