package dev.docsim.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.command.neighbors.Neighbors;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.embedding.TinyModel;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import dev.docsim.join.Point;
import dev.docsim.join.PointBlock;
import dev.docsim.measure.Scores;
import dev.docsim.option.Options;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.PipelineHooks;
import dev.docsim.pipeline.Points;
import dev.docsim.pipeline.Workload;
import dev.docsim.vector.WeightedCorpus;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bound against the dense oracle, pair by pair, with the tightest ceiling that there is: the pair's own score. */
class DriftBoundTest {
    /** Documents from here on change every night. Their ids sort last, so the others keep their ordinals. */
    private static final int UNCHANGED = 30;

    @ParameterizedTest
    @CsvSource({
        "cosine, log-tfidf, 1, 1, 0",
        "cosine, log-tfidf, 1, 1, 0.5",
        "cosine, bm25, 3, 0.5, 0",
        "cosine, bm25, 3, 0.5, 0.2",
        "cosine, tw-idf, 2, 1, 0",
        "pearson, tfidf, 1, 1, 0",
        "pearson, tf, 2, 0.4, 0",
        "spearman, log-tfidf, 1, 1, 0",
        "spearman, rsj, 3, 0.5, 0",
        "jaccard, log-tfidf, 3, 0.4, 0"
    })
    void noPairScoresAboveItsBoundFromAnyEarlierNight(
            String measure, String weighting, int minDf, double maxDf, double embedding) {
        TinyModel model = new TinyModel(1);
        Random random = new Random(measure.hashCode() + weighting.hashCode());
        Map<String, String> texts = new TreeMap<>();
        IntStream.range(0, UNCHANGED).forEach(i -> texts.put("a" + (100 + i), Changing.text(random, 14)));
        BitSet unchanged = new BitSet();
        unchanged.set(0, UNCHANGED);
        int[][] lowest = new int[UNCHANGED][UNCHANGED];
        Arrays.stream(lowest).forEach(row -> Arrays.fill(row, Scores.ONE));
        TermHistory terms = null;
        List<VectorHistory> history = List.of();
        int checked = 0;
        for (int night = 0; night < 4; night++) {
            texts.keySet().removeIf(id -> id.startsWith("b") && random.nextInt(3) == 0);
            int length = 4 + random.nextInt(30);
            IntStream.range(0, 12).forEach(i -> texts.put("b" + random.nextInt(), Changing.text(random, length)));
            WeightedCorpus corpus = weigh(
                    texts,
                    Map.of(
                            "measure",
                            measure,
                            "weighting",
                            weighting,
                            "min-df",
                            "" + minDf,
                            "max-df",
                            "" + maxDf,
                            "model",
                            model.folder().toString(),
                            "embedding-weight",
                            "" + embedding));
            TermHistory.Update update = (terms == null ? TermHistory.of(corpus.model()) : terms).update(corpus.model());
            List<Point> points =
                    Rdds.collectAll(Points.of(corpus, Side.INPUT).map(list -> List.copyOf(list.subList(0, UNCHANGED))));
            PointBlock block = PointBlock.of(0, points, corpus.space(), PointBlock.Copies.FOLD);
            List<Drift> drifts = Drift.of(
                    block.vectors(), update.growth(), corpus.model().layout().terms());
            VectorHistory tonight = VectorHistory.of(block, drifts, Ordinals.of(new int[] {texts.size()}));
            TrackedBlock tracked = new TrackedBlock(
                    block, drifts, tonight, tonight.including(history, new Renumbering(unchanged, unchanged)));
            DenseOracle oracle = new DenseOracle(texts, weighting, minDf, maxDf);
            checked += check(tracked, 1 - embedding, lowest, (a, b) -> {
                String[] ids = {"a" + (100 + a), "a" + (100 + b)};
                return (1 - embedding) * NumberUtils.toDouble(oracle.cell(measure, ids[0], ids[1]))
                        + embedding
                                * DenseOracle.score(
                                        "cosine", model.vector(texts.get(ids[0])), model.vector(texts.get(ids[1])));
            });
            BitSet joined = new BitSet();
            Arrays.stream(tracked.outside(DriftBound.of(List.of(DriftBound.extremes(tracked)))))
                    .forEach(joined::set);
            terms = update.history();
            history = List.of(tracked.nextHistory(joined));
        }
        assertThat(checked).isGreaterThan(200);
    }

    /** Checks the covered pairs, keeps each pair's lowest score so far, and returns how many bounds were below 1. */
    private static int check(
            TrackedBlock tracked, double termShare, int[][] lowest, BiFunction<Integer, Integer, Double> scores) {
        DriftBound bound = DriftBound.of(List.of(DriftBound.extremes(tracked)));
        int checked = 0;
        for (int a = 0; a < UNCHANGED; a++) {
            for (int b = 0; b < UNCHANGED; b++) {
                int score = a == b ? 0 : Math.max(0, Scores.round(scores.apply(a, b)));
                boolean covered = tracked.growth(a) <= bound.growth() && tracked.growth(b) <= bound.growth();
                if (covered) {
                    int max = bound.maxScore(tracked, a, lowest[a][b], termShare);
                    assertThat(score).isLessThanOrEqualTo(max);
                    checked += score > 0 && max < Scores.ONE ? 1 : 0;
                }
                lowest[a][b] = covered ? Math.min(lowest[a][b], score) : score;
            }
        }
        return checked;
    }

    private static WeightedCorpus weigh(Map<String, String> texts, Map<String, String> method) {
        Command command = new Neighbors();
        Options options = Options.of(command.options(), method)
                .with(Map.of("input", Fixtures.corpus(texts).toString(), "terms", "words", "stop-words", "none"));
        Pipeline pipeline = new Pipeline(Run.engine(), command.configure(options), PipelineHooks.NONE);
        SortedDocuments documents = pipeline.readInput();
        return pipeline.weigh(pipeline.analyze(documents, Workload.withoutJoin(documents)));
    }
}
