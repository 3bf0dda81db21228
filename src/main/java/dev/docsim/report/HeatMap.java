package dev.docsim.report;

import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.measure.Scores;
import dev.docsim.method.PairScorer;
import dev.docsim.vector.PartScorer;
import dev.docsim.vector.WeightedCorpus;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first measure between some documents, by their keys. Similar ones are adjacent. */
record HeatMap(List<Long> rows, List<Long> columns, List<List<Integer>> scores) {
    static final int MAX_ROWS = 40;

    /** The columns are the rows again, or with a second input, each row's best partner there. */
    static HeatMap of(WeightedCorpus corpus, List<Long> rows, List<Long> columns) {
        long[] keys = Stream.concat(rows.stream(), columns.stream())
                .mapToLong(key -> key)
                .distinct()
                .sorted()
                .toArray();
        WeightedCorpus.Model model = corpus.model();
        List<PartScorer.DetachedText> texts = Rdds.collectAll(corpus.parts()
                .map(part -> Arrays.stream(keys)
                        .filter(key -> Keys.partition(key) == part.source().index())
                        .mapToInt(Keys::position)
                        .mapToObj(at -> new PartScorer.DetachedText(
                                part.vector(at),
                                PairScorer.Features.NONE,
                                part.source().text(at)))
                        .toList()));
        int size = rows.size();
        List<PairScorer.Pair> pairs = IntStream.range(0, size * size)
                .mapToObj(cell -> new PairScorer.Pair(
                        Arrays.binarySearch(keys, rows.get(cell / size)),
                        Arrays.binarySearch(keys, columns.get(cell % size))))
                .toList();
        int[] cells = model.scorer().ofVectors(texts, pairs)[0];
        Arrays.setAll(cells, cell -> cells[cell] == Scores.UNDEFINED ? 0 : cells[cell]);
        List<Integer> order = Seriation.order(IntStream.range(0, size)
                .mapToObj(row -> Arrays.stream(cells, row * size, (row + 1) * size)
                        .asDoubleStream()
                        .toArray())
                .toArray(double[][]::new));
        return new HeatMap(
                order.stream().map(rows::get).toList(),
                order.stream().map(columns::get).toList(),
                order.stream()
                        .map(row -> order.stream()
                                .map(column -> cells[row * size + column])
                                .toList())
                        .toList());
    }
}
