package dev.docsim.ml;

import dev.docsim.UserError;
import dev.docsim.corpus.TermCounter;
import dev.docsim.corpus.TermCounts;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.method.Method;
import dev.docsim.option.OptionGroup;
import dev.docsim.vector.TermTable;
import dev.docsim.vector.Vocabulary;
import dev.docsim.weight.CorpusSize;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable$;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Counts a column of arrays of terms ({@code terms}) into a model that gives weighted vectors ({@code features}).
 * The terms may come from a {@link TermExtractor}, or from any tokenizer.
 */
public final class TermWeighter extends Estimator<TermWeighterModel> implements WeightingParams, DefaultParamsWritable {
    /** Documents that are counted at a time, since a caller's partition may be of any size. */
    private static final int BATCH = 20_000;

    private final String uid;

    public TermWeighter() {
        this(Identifiable$.MODULE$.randomUID("termWeighter"));
    }

    public TermWeighter(String uid) {
        this.uid = uid;
        setDefault(inputCol(), "terms");
        setDefault(outputCol(), "features");
        StageOptions.forEachDefault(this, this::setDefault);
    }

    @Override
    public Param<?>[] params() {
        return StageOptions.params(this, OptionGroup.WEIGHTS);
    }

    public static MLReader<TermWeighter> read() {
        return new DefaultParamsReadable<TermWeighter>() {}.read();
    }

    public static TermWeighter load(String path) {
        return read().load(path);
    }

    public TermWeighter setInputCol(String column) {
        return (TermWeighter) set(inputCol(), column);
    }

    public TermWeighter setOutputCol(String column) {
        return (TermWeighter) set(outputCol(), column);
    }

    public TermWeighter setWeighting(String name) {
        return (TermWeighter) set(weighting(), name);
    }

    public TermWeighter setMinDf(int documents) {
        return (TermWeighter) set(minDf(), documents);
    }

    public TermWeighter setMaxDf(double share) {
        return (TermWeighter) set(maxDf(), share);
    }

    public TermWeighter setK1(double value) {
        return (TermWeighter) set(k1(), value);
    }

    public TermWeighter setB(double value) {
        return (TermWeighter) set(b(), value);
    }

    @Override
    public TermWeighterModel fit(Dataset<?> dataset) {
        transformSchema(dataset.schema());
        Method method = StageOptions.method(this);
        CachedRdd<CorpusStatistics> counts = new CachedRdd<>(dataset.select(Schemas.column(getInputCol()))
                .javaRDD()
                .mapPartitions(rows -> Iterators.until(() -> rows.hasNext() ? count(rows) : null)));
        try {
            CorpusSize size = Rdds.collect(counts.rdd().map(CorpusStatistics::size)).stream()
                    .reduce(CorpusSize.EMPTY, CorpusSize::plus);
            if (size.documents() == 0) {
                throw new UserError(
                        "No row has a term in the column '" + getInputCol() + "'. Check the texts and the stop words.");
            }
            long min = method.minDf();
            long max = method.maxDocuments(size.documents());
            JavaRDD<TermTable> tables = counts.rdd().map(CorpusStatistics::table);
            JavaRDD<TermTable> kept = Vocabulary.reduce(tables).map(table -> table.within(min, max));
            long terms = kept.map(table -> (long) table.size()).fold(0L, Long::sum);
            Spelling.CAMEL_CASE.inErrorsOf(() -> {
                Vocabulary.check(terms, terms, method);
                return terms;
            });
            TermTable table = TermTable.merge(Rdds.stream(kept)).sorted();
            return copyValues(new TermWeighterModel(uid, new CorpusStatistics(size, table)), ParamMap.empty())
                    .setParent(this);
        } finally {
            counts.release();
        }
    }

    private static CorpusStatistics count(Iterator<Row> rows) {
        TermCounter counter = new TermCounter(false, false);
        List<TermCounts> documents = new ArrayList<>();
        while (rows.hasNext() && documents.size() < BATCH) {
            documents.add(TermLists.count(counter, rows.next().getSeq(0)));
        }
        return CorpusStatistics.of(counter.dictionary(), documents);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        TermLists.require(schema, getInputCol());
        return Schemas.append(schema, DataTypes.createStructField(getOutputCol(), SQLDataTypes.VectorType(), true));
    }

    @Override
    public TermWeighter copy(ParamMap extra) {
        return defaultCopy(extra);
    }

    @Override
    public String uid() {
        return uid;
    }
}
