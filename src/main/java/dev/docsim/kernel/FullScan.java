package dev.docsim.kernel;

import java.util.Arrays;

/** Scores every pair exactly, through an inverted index. */
final class FullScan implements PairScan {
    private final int ownRows;
    private final int otherRows;
    private final boolean triangle;
    private final int minScore;

    /** One for each measure. */
    private final InvertedBlock.Scorer[] scorers;

    private int next;

    FullScan(Block own, Block others, boolean triangle, int minScore) {
        ownRows = own.rows();
        otherRows = others.rows();
        this.triangle = triangle;
        this.minScore = minScore;
        InvertedBlock index = new InvertedBlock(others);
        scorers = new InvertedBlock.Scorer[own.values.length];
        Arrays.setAll(scorers, measure -> index.new Scorer(own, measure));
    }

    @Override
    public ScoredPairs next(int rows) {
        ScoredPairs.Builder pairs = new ScoredPairs.Builder(scorers.length);
        for (int end = Math.min(next + rows, ownRows); next < end; next++) {
            addScores(next, triangle ? next + 1 : 0, pairs);
        }
        return pairs.build();
    }

    private void addScores(int row, int first, ScoredPairs.Builder pairs) {
        int[][] byMeasure = new int[scorers.length][];
        Arrays.setAll(byMeasure, measure -> scorers[measure].scores(row, first));
        for (int other = first; other < otherRows; other++) {
            if (byMeasure[0][other] >= minScore) {
                pairs.add(other, byMeasure, other);
            }
        }
        pairs.endRow();
    }
}
