package dev.docsim.command.score;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.corpus.PairCorpus;
import dev.docsim.engine.Iterators;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.Cell;
import dev.docsim.measure.Threshold;
import dev.docsim.report.Entry;
import dev.docsim.report.Links;
import dev.docsim.result.Rows;
import dev.docsim.vector.PartScorer;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Those of a partition's pairs that reach the threshold.
 *
 * @param firsts the position of each one's first text
 * @param scores for each measure, the score of each pair
 */
@SuppressWarnings("ArrayRecordComponent")
record ScoredPart(int[] firsts, int[][] scores) implements Serializable {
    private static final int BATCH = 4096;

    static ScoredPart of(WeightedPart part, WeightedCorpus.Model model, Threshold threshold) {
        List<PairCorpus.Pair> pairs = PairCorpus.pairs(part.source(), Side.INPUT);
        int[][] all = new PartScorer(part, model).scores(pairs);
        int[] listed = IntStream.range(0, pairs.size())
                .filter(i -> all[0][i] >= threshold.minScore())
                .toArray();
        return new ScoredPart(
                Arrays.stream(listed).map(i -> pairs.get(i).first()).toArray(),
                Arrays.stream(all)
                        .map(measure ->
                                Arrays.stream(listed).map(i -> measure[i]).toArray())
                        .toArray(int[][]::new));
    }

    Iterator<Rows> rows(PackedInfos infos) {
        IntStream starts = IntStream.iterate(0, from -> from < firsts.length, from -> from + BATCH);
        return Iterators.map(starts.iterator(), from -> {
            int to = Math.min(firsts.length, from + BATCH);
            return batch(
                    infos.select(Arrays.copyOfRange(firsts, from, to)),
                    Arrays.stream(scores)
                            .map(measure -> Arrays.copyOfRange(measure, from, to))
                            .toArray(int[][]::new));
        });
    }

    private static Rows batch(PackedInfos rows, int[][] scores) {
        return sink -> {
            for (int row = 0; row < rows.size(); row++) {
                rows.cells(row).forEach(sink::text);
                for (int[] measure : scores) {
                    sink.score(measure[row]);
                }
                sink.endRow();
            }
        };
    }

    /** An entry's fact is the row's own id, from this cell; -1 if the rows have none. */
    List<Entry> entries(AnalyzedPart part, int idCell) {
        return IntStream.range(0, firsts.length)
                .mapToObj(pair -> new Entry(
                        firsts[pair],
                        true,
                        scores[0][pair],
                        "",
                        idCell < 0
                                ? List.of()
                                : List.of(Cell.decode(
                                                part.infos().cells(firsts[pair]).get(idCell))
                                        .text()),
                        Links.to(
                                PairCorpus.secondKey(part.key(firsts[pair])),
                                Arrays.stream(scores)
                                        .mapToInt(measure -> measure[pair])
                                        .toArray())))
                .toList();
    }
}
