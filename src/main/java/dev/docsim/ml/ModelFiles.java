package dev.docsim.ml;

import dev.docsim.UserError;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Iterators;
import dev.docsim.text.Term;
import dev.docsim.vector.TermTable;
import dev.docsim.weight.CorpusSize;
import dev.docsim.weight.TermStatistics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** Saves and loads a {@link TermWeighterModel}, in the format that {@code docs/formats.md} specifies. */
final class ModelFiles {
    private static final int FORMAT = 1;
    private static final StructType CORPUS = StructType.fromDDL("format INT, documents BIGINT, length BIGINT");
    private static final StructType TERMS =
            StructType.fromDDL("index INT, term STRING, documents BIGINT, count BIGINT, length BIGINT");

    private ModelFiles() {}

    static final class Saver extends MLWriter {
        private final MLWriter parameters;
        private final CorpusStatistics statistics;

        Saver(MLWriter parameters, CorpusStatistics statistics) {
            this.parameters = parameters;
            this.statistics = statistics;
        }

        @Override
        public void saveImpl(String path) {
            parameters.session(sparkSession()).saveImpl(path);
            JavaSparkContext spark = new JavaSparkContext(sc());
            BroadcastValue<TermTable> shared = new BroadcastValue<>(spark, statistics.table());
            JavaRDD<Row> terms = spark.parallelize(List.of(0), 1).flatMap(unused -> rows(shared.get()));
            sparkSession().createDataFrame(terms, TERMS).write().parquet(path + "/terms");
            // Last, so that a model that was cut short does not load.
            Row corpus = RowFactory.create(
                    FORMAT, statistics.size().documents(), statistics.size().length());
            sparkSession().createDataFrame(List.of(corpus), CORPUS).write().parquet(path + "/corpus");
        }

        private static Iterator<Row> rows(TermTable table) {
            return Iterators.map(IntStream.range(0, table.size()).iterator(), index -> {
                TermStatistics term = table.statistics(index);
                return RowFactory.create(
                        index, Term.text(table.key(index)), term.documents(), term.count(), term.length());
            });
        }
    }

    static final class Loader extends MLReader<TermWeighterModel> {
        private final MLReader<TermWeighterModel> parameters;

        Loader(MLReader<TermWeighterModel> parameters) {
            this.parameters = parameters;
        }

        @Override
        public TermWeighterModel load(String path) {
            Row corpus = sparkSession().read().parquet(path + "/corpus").head();
            if (corpus.<Integer>getAs("format") > FORMAT) {
                throw new UserError(path + " was saved by a newer docsim. Upgrade, or fit the model again.");
            }
            List<Row> terms = new ArrayList<>(
                    sparkSession().read().schema(TERMS).parquet(path + "/terms").collectAsList());
            terms.sort(Comparator.comparingInt(term -> term.getInt(0)));
            TermTable table = TermTable.of(
                    terms.stream().map(term -> TermLists.key(term.getString(1))).toList(),
                    terms.stream()
                            .map(term -> new TermStatistics(term.getLong(2), term.getLong(3), term.getLong(4)))
                            .toList());
            CorpusSize size = new CorpusSize(corpus.<Long>getAs("documents"), corpus.<Long>getAs("length"));
            return parameters.session(sparkSession()).load(path).with(new CorpusStatistics(size, table));
        }
    }
}
