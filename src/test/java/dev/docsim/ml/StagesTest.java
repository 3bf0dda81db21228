package dev.docsim.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.docsim.DenseOracle;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.UserError;
import dev.docsim.weight.WeightingScheme;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.feature.Tokenizer;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StagesTest {
    private static final Map<String, String> FITTED = Map.of("a", "fox fox hen", "b", "fox owl", "c", "hen fox cat");

    private static Pipeline pipeline(TermWeighter weighter) {
        return new Pipeline().setStages(new PipelineStage[] {
            new TermExtractor().setTerms("words").setStopWords(), weighter
        });
    }

    private static double[] features(PipelineModel model, String text) {
        return model.transform(Frames.texts(Collections.singletonMap("new", text)))
                .head()
                .<Vector>getAs("features")
                .toArray();
    }

    @ParameterizedTest
    @EnumSource
    void weightsFollowTheFormulas(WeightingScheme weighting) {
        Map<String, String> texts = Fixtures.randomTexts(3, 30);
        DenseOracle oracle = new DenseOracle(texts, weighting.toString(), 2, 0.9);
        PipelineModel model = pipeline(new TermWeighter()
                        .setWeighting(weighting.toString())
                        .setMinDf(2)
                        .setMaxDf(0.9))
                .fit(Frames.texts(texts));
        String[] vocabulary = ((TermWeighterModel) model.stages()[1]).vocabulary();
        assertThat(vocabulary).contains("words:w1").doesNotContain("words:every");
        for (Row row : model.transform(Frames.texts(texts)).collectAsList()) {
            double[] expected = Stream.of(vocabulary)
                    .mapToDouble(term -> oracle.weight(row.getString(0), term.substring("words:".length())))
                    .map(weight -> Double.isNaN(weight) ? 0 : weight)
                    .toArray();
            assertThat(row.<Vector>getAs("features").toArray()).containsExactly(expected, within(1e-6));
        }
    }

    @Test
    void theStagesAndTheJoinGiveTheCommandsRows() {
        Map<String, String> texts = Fixtures.files(Path.of(Fixtures.SAMPLE)).stream()
                .collect(Collectors.toMap(name -> name, name -> Fixtures.read(Path.of(Fixtures.SAMPLE, name))));
        Dataset<Row> terms = new TermExtractor()
                .setTerms("lemmas,noun-phrases")
                .setNpFilter(2)
                .transform(Frames.texts(texts));
        Dataset<Row> vectors =
                new TermWeighter().setWeighting("tw-idf").fit(terms).transform(terms);
        assertThat(Frames.printed(
                        new SimilarityJoin().setMeasures("spearman,cosine").neighbors(vectors)))
                .isEqualTo(Run.docsim(
                                "neighbors",
                                Fixtures.corpus(texts),
                                "--terms=lemmas,noun-phrases",
                                "--np-filter=2",
                                "--weighting=tw-idf",
                                "--measure=spearman,cosine")
                        .rows());
    }

    @Test
    void aSavedPipelineWeighsNewTextsByFrozenStatistics() throws IOException {
        String folder = Fixtures.scratch().toString();
        Frames.spark();
        pipeline(new TermWeighter().setWeighting("tfidf")).save(folder + "/unfitted");
        PipelineModel fitted = Pipeline.load(folder + "/unfitted").fit(Frames.texts(FITTED));
        fitted.save(folder + "/fitted");
        fitted.write().overwrite().save(folder + "/fitted");
        assertFrozen(PipelineModel.load(folder + "/fitted"));
    }

    @Test
    void aModelOfFormatOneOpens() {
        Frames.spark();
        assertFrozen(PipelineModel.load("src/test/resources/model-format-1"));
    }

    /** The coordinates are fox, hen, cat and owl. "the" is no stop word here, and counts in the length. */
    private static void assertFrozen(PipelineModel model) {
        assertThat(features(model, "the owl hen hen"))
                .containsExactly(new double[] {0, 0.5 * Math.log(1.5), 0, 0.25 * Math.log(3)}, within(1e-7));
        assertThat(features(model, null)).containsExactly(0, 0, 0, 0);
    }

    @Test
    void aSavedStageKeepsItsDefaults() throws IOException {
        Path folder = Fixtures.scratch().resolve("model");
        pipeline(new TermWeighter()).fit(Frames.texts(FITTED)).save(folder.toString());
        assertThat(Fixtures.files(folder).stream()
                        .filter(file -> file.endsWith(".txt"))
                        .map(file -> Fixtures.read(folder.resolve(file)))
                        .collect(Collectors.joining()))
                .contains("\"weighting\":\"log-tfidf\"", "\"npFilter\":3", "\"language\":\"en\"");
    }

    @Test
    void anyTokenizerFeedsTheWeighter() {
        Dataset<Row> tokens =
                new Tokenizer().setInputCol("text").setOutputCol("my.words").transform(Frames.texts(FITTED));
        TermWeighterModel model = new TermWeighter().setInputCol("my.words").fit(tokens);
        assertThat(model.vocabulary()).containsExactly("fox", "hen", "cat", "owl");
    }

    @Test
    void mistakesAreNamed() {
        Dataset<Row> texts = Frames.texts(Map.of("a", "the"));
        assertThatThrownBy(() -> new TermExtractor().setInputCol("body").transform(texts))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("no column 'body'");
        assertThatThrownBy(() -> new TermExtractor().setOutputCol("ID").transform(texts))
                .hasMessageContaining("'ID' exists");
        assertThatThrownBy(() -> new TermExtractor().setTerms("lemma").transform(texts))
                .hasMessageContaining("terms must be a comma list of lemmas, noun-phrases");
        assertThatThrownBy(() -> new TermWeighter().setInputCol("text").fit(texts))
                .hasMessageContaining("arrays of terms");
        assertThatThrownBy(() -> new TermWeighter().fit(new TermExtractor().transform(texts)))
                .hasMessageContaining("No row has a term");
    }
}
