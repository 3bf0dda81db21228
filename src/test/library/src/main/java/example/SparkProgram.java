package example;

import dev.docsim.ml.Docsim;
import dev.docsim.ml.SimilarityJoin;
import dev.docsim.ml.TermExtractor;
import dev.docsim.ml.TermWeighter;
import java.io.IOException;
import java.util.Map;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Takes two JSON Lines files with an id and a text, and a folder for the model. */
public final class SparkProgram {
    private SparkProgram() {}

    public static void main(String[] arguments) throws IOException {
        SparkSession spark = SparkSession.builder().getOrCreate();
        Dataset<Row> archive = spark.read().json(arguments[0]);
        Dataset<Row> arrivals = spark.read().json(arguments[1]);
        String folder = arguments[2];

        Docsim.neighbors(archive, Map.of("topK", 5)).show();
        Docsim.match(arrivals, Map.of("against", archive, "minScore", 0.5)).show();

        Pipeline pipeline = new Pipeline().setStages(new PipelineStage[] {
            new TermExtractor().setTerms("lemmas,noun-phrases"), new TermWeighter().setWeighting("bm25")
        });
        pipeline.fit(archive).save(folder);

        PipelineModel model = PipelineModel.load(folder);
        Dataset<Row> known = model.transform(archive);
        Dataset<Row> fresh = model.transform(arrivals);

        SimilarityJoin join =
                new SimilarityJoin().setMeasures("cosine,spearman").setTopK(1);
        join.neighbors(fresh, known).show();
        join.setMinScore(0.1).matrix(known).show();

        spark.stop();
    }
}
