package dev.docsim.kernel;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.Arrays;

/**
 * Scored pairs. Row r's partners are {@code others[starts[r]]} up to {@code others[starts[r + 1]]}.
 *
 * @param scores for each measure, the published score of each pair
 */
@SuppressWarnings("ArrayRecordComponent")
public record ScoredPairs(int[] starts, int[] others, int[][] scores) implements Serializable {
    public int rows() {
        return starts.length - 1;
    }

    public int size() {
        return others.length;
    }

    public int from(int row) {
        return starts[row];
    }

    public int to(int row) {
        return starts[row + 1];
    }

    /** For each pair, its row. */
    public int[] owners() {
        int[] owners = new int[size()];
        for (int row = 0; row < rows(); row++) {
            Arrays.fill(owners, from(row), to(row), row);
        }
        return owners;
    }

    /** A copy of a run of rows. */
    public ScoredPairs rows(int fromRow, int toRow) {
        int from = starts[fromRow];
        int to = starts[toRow];
        return new ScoredPairs(
                Arrays.stream(starts, fromRow, toRow + 1)
                        .map(start -> start - from)
                        .toArray(),
                Arrays.copyOfRange(others, from, to),
                Arrays.stream(scores)
                        .map(column -> Arrays.copyOfRange(column, from, to))
                        .toArray(int[][]::new));
    }

    /** The same pairs with a row for each of so many partners, whose own partners ascend. */
    public ScoredPairs transpose(int partners) {
        Postings index = new Postings(partners);
        index.index(starts, others, 0, rows());
        int[][] columns = Arrays.stream(scores)
                .map(column -> Arrays.stream(index.entries, 0, size())
                        .map(at -> column[at])
                        .toArray())
                .toArray(int[][]::new);
        return new ScoredPairs(Arrays.copyOf(index.starts, partners + 1), Arrays.copyOf(index.rows, size()), columns);
    }

    /** Collects pairs row by row. */
    public static final class Builder {
        private final IntArrayList starts = IntArrayList.of(0);
        private final IntArrayList others = new IntArrayList();
        private final IntArrayList[] scores;

        public Builder(int measures) {
            scores = new IntArrayList[measures];
            Arrays.setAll(scores, measure -> new IntArrayList());
        }

        /** Adds a partner with the scores that another collection has at that position. */
        public void copy(int other, ScoredPairs source, int position) {
            add(other, source.scores, position);
        }

        /** Adds a partner with the scores that are at this position of each measure's. */
        void add(int other, int[][] byMeasure, int position) {
            others.add(other);
            for (int measure = 0; measure < scores.length; measure++) {
                scores[measure].add(byMeasure[measure][position]);
            }
        }

        void add(int other, int[] pairScores) {
            others.add(other);
            for (int measure = 0; measure < scores.length; measure++) {
                scores[measure].add(pairScores[measure]);
            }
        }

        public void endRow() {
            starts.add(others.size());
        }

        public ScoredPairs build() {
            int[][] columns =
                    Arrays.stream(scores).map(IntArrayList::toIntArray).toArray(int[][]::new);
            return new ScoredPairs(starts.toIntArray(), others.toIntArray(), columns);
        }
    }
}
