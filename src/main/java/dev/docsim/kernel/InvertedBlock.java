package dev.docsim.kernel;

import dev.docsim.measure.Measure;
import dev.docsim.measure.Moments;
import dev.docsim.measure.Scores;
import java.util.Arrays;

/**
 * A block indexed by term, which scores one query against all its rows. Products are summed in float64 and in term
 * order, as {@link ExactScorer} does. Immutable.
 */
public final class InvertedBlock {
    private final VectorSpace space;
    private final Moments[][] moments;
    private final int termLimit;
    private final int[] starts;
    private final int[] rows;
    private final double[][] values;

    public InvertedBlock(Block block) {
        space = block.space;
        moments = block.moments;
        termLimit = block.termLimit;
        Postings postings = new Postings(termLimit);
        postings.index(block.starts, block.terms, 0, block.rows());
        starts = postings.starts;
        rows = postings.rows;
        values = new double[block.values.length][block.terms.length];
        for (int measure = 0; measure < values.length; measure++) {
            double[] byRow = block.values[measure];
            Arrays.setAll(values[measure], posting -> byRow[postings.entries[posting]]);
        }
    }

    /** Each row's published score with the first row of {@code query}, under the ranking measure. */
    public int[] scores(Block query) {
        return new Scorer(query, 0).scores(0, 0);
    }

    /** Scores the rows of a block of queries under one measure. Not thread-safe. */
    final class Scorer {
        private final Block queries;
        private final int measure;
        private final double[] dots = new double[moments[0].length];
        private final int[] scores = new int[dots.length];

        Scorer(Block queries, int measure) {
            this.queries = queries;
            this.measure = measure;
        }

        /** A query's published score with each row, from row {@code first} on. The next call reuses the array. */
        int[] scores(int query, int first) {
            for (int at = queries.from(query); at < queries.to(query) && queries.terms[at] < termLimit; at++) {
                int from = starts[queries.terms[at]];
                int to = starts[queries.terms[at] + 1];
                int found = first == 0 ? from : Arrays.binarySearch(rows, from, to, first);
                addProducts(queries.values[measure][at], found < 0 ? ~found : found, to);
            }
            publish(queries.moments[measure][query], first);
            return scores;
        }

        private void addProducts(double value, int from, int to) {
            double[] others = values[measure];
            for (int posting = from; posting < to; posting++) {
                dots[rows[posting]] += value * others[posting];
            }
        }

        private void publish(Moments query, int first) {
            Measure formula = space.measures().get(measure);
            Moments[] others = moments[measure];
            for (int row = first; row < dots.length; row++) {
                scores[row] = Scores.of(formula, dots[row], query, others[row]);
                dots[row] = 0;
            }
        }
    }
}
