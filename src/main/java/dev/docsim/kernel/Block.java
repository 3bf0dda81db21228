package dev.docsim.kernel;

import dev.docsim.measure.Moments;
import dev.docsim.measure.Scores;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Vectors packed for a join, one row each. Row r has the terms and values from {@code starts[r]} up to
 * {@code starts[r + 1]}; there is one set of values and moments for each measure. Immutable.
 */
public final class Block implements Serializable {
    final VectorSpace space;
    final int[] starts;
    final int[] terms;
    final double[][] values;
    final Moments[][] moments;

    /** One more than the highest term. */
    final int termLimit;

    /** Of the ranking measure's moments. */
    final Moments.Range range;

    /** Whether the ranking measure has a negative value. */
    final boolean signed;

    public Block(List<WeightVector> vectors, VectorSpace space) {
        this.space = space;
        starts = new int[vectors.size() + 1];
        int highest = -1;
        for (int row = 0; row < vectors.size(); row++) {
            int[] own = vectors.get(row).terms();
            starts[row + 1] = Math.addExact(starts[row], own.length);
            highest = own.length == 0 ? highest : Math.max(highest, own[own.length - 1]);
        }
        termLimit = highest + 1;
        terms = new int[starts[vectors.size()]];
        values = new double[space.measures().size()][terms.length];
        moments = new Moments[values.length][vectors.size()];
        for (int row = 0; row < vectors.size(); row++) {
            pack(row, vectors.get(row));
        }
        range = Moments.Range.of(moments[0]);
        signed = hasNegative(values[0]);
    }

    private Block(Block all, int[] rows) {
        space = all.space;
        termLimit = all.termLimit;
        range = all.range;
        signed = all.signed;
        starts = new int[rows.length + 1];
        Arrays.setAll(starts, i -> i == 0 ? 0 : starts[i - 1] + all.length(rows[i - 1]));
        terms = new int[starts[rows.length]];
        values = new double[all.values.length][terms.length];
        moments = new Moments[values.length][rows.length];
        for (int row = 0; row < rows.length; row++) {
            System.arraycopy(all.terms, all.starts[rows[row]], terms, starts[row], length(row));
            for (int measure = 0; measure < values.length; measure++) {
                System.arraycopy(all.values[measure], all.starts[rows[row]], values[measure], starts[row], length(row));
                moments[measure][row] = all.moments[measure][rows[row]];
            }
        }
    }

    /** A copy of some rows. */
    public Block select(int[] rows) {
        return new Block(this, rows);
    }

    /** One more than the highest term that it may have. */
    public int termLimit() {
        return termLimit;
    }

    private void pack(int row, WeightVector vector) {
        System.arraycopy(vector.terms(), 0, terms, starts[row], length(row));
        for (int measure = 0; measure < values.length; measure++) {
            double[] transformed = space.measures().get(measure).transform(vector.values(), space.dimensions());
            System.arraycopy(transformed, 0, values[measure], starts[row], length(row));
            moments[measure][row] = Moments.of(transformed, space.dimensions());
        }
    }

    private static boolean hasNegative(double[] values) {
        for (double value : values) {
            if (value < 0) {
                return true;
            }
        }
        return false;
    }

    public int rows() {
        return starts.length - 1;
    }

    public VectorSpace space() {
        return space;
    }

    /** Under the ranking measure. */
    public Moments moments(int row) {
        return moments[0][row];
    }

    /** Where the row's entries start. */
    public int from(int row) {
        return starts[row];
    }

    public int to(int row) {
        return starts[row + 1];
    }

    public int term(int entry) {
        return terms[entry];
    }

    /** Under the ranking measure. */
    public double value(int entry) {
        return values[0][entry];
    }

    /** The least true cosine at which a row can reach this positive score with one of the others. */
    double minCosine(int row, double score, Block others) {
        return space.ranking().minCosine(score, moments[0][row], others.range);
    }

    /** The least true cosine at which any row can reach this positive published score with one of the others. */
    public double minCosine(int minScore, Block others) {
        return IntStream.range(0, rows())
                .filter(row -> moments[0][row].defined())
                .mapToDouble(row -> minCosine(row, Scores.leastRoundingTo(minScore), others))
                .min()
                .orElse(1);
    }

    int length(int row) {
        return starts[row + 1] - starts[row];
    }
}
