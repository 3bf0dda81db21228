package dev.docsim.ml;

import dev.docsim.corpus.TermCounter;
import dev.docsim.corpus.TermCounts;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.PackedStrings;
import dev.docsim.kernel.WeightVector;
import dev.docsim.method.Method;
import dev.docsim.option.OptionGroup;
import dev.docsim.text.Term;
import dev.docsim.vector.TermTable;
import dev.docsim.vector.Weigher;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * Weighs documents by the statistics that it was fitted to, which no later document changes. A term that it has not
 * seen has no coordinate, though it counts in its document's length.
 */
public final class TermWeighterModel extends Model<TermWeighterModel>
        implements WeightingParams, DefaultParamsWritable {
    private final String uid;
    private final CorpusStatistics statistics;

    /** Only for MLlib's reader of parameters: the model knows no term. */
    public TermWeighterModel(String uid) {
        this(uid, CorpusStatistics.of(PackedStrings.of(List.of()), List.of()));
    }

    TermWeighterModel(String uid, CorpusStatistics statistics) {
        this.uid = uid;
        this.statistics = statistics;
    }

    TermWeighterModel with(CorpusStatistics loaded) {
        return copyValues(new TermWeighterModel(uid, loaded), ParamMap.empty());
    }

    @Override
    public Param<?>[] params() {
        return StageOptions.params(this, OptionGroup.WEIGHTS);
    }

    public static MLReader<TermWeighterModel> read() {
        return new ModelFiles.Loader(new DefaultParamsReadable<TermWeighterModel>() {}.read());
    }

    public static TermWeighterModel load(String path) {
        return read().load(path);
    }

    public TermWeighterModel setInputCol(String column) {
        return (TermWeighterModel) set(inputCol(), column);
    }

    public TermWeighterModel setOutputCol(String column) {
        return (TermWeighterModel) set(outputCol(), column);
    }

    /** The term of each coordinate, commonest first. */
    public String[] vocabulary() {
        TermTable table = statistics.table();
        return IntStream.range(0, table.size())
                .mapToObj(term -> Term.text(table.key(term)))
                .toArray(String[]::new);
    }

    @Override
    public Dataset<Row> transform(Dataset<?> dataset) {
        StructField added = transformSchema(dataset.schema()).apply(getOutputCol());
        Method method = StageOptions.method(this);
        BroadcastValue<CorpusStatistics> shared =
                new BroadcastValue<>(new JavaSparkContext(dataset.sparkSession().sparkContext()), statistics);
        UDF1<Seq<@Nullable String>, Vector> weigh = terms -> weigh(terms, shared.get(), method);
        Column vectors = functions.udf(weigh, SQLDataTypes.VectorType()).apply(Schemas.column(getInputCol()));
        return dataset.withColumn(added.name(), vectors.as(added.name(), added.metadata()));
    }

    private static Vector weigh(@Nullable Seq<@Nullable String> terms, CorpusStatistics statistics, Method method) {
        TermCounter counter = new TermCounter(method.weighting().needsDegrees(), false);
        TermCounts termCounts = TermLists.count(counter, terms);
        WeightVector weights = new Weigher(
                        counter.dictionary(), statistics.table(), statistics.size(), method, Weigher.Unlisted.DROPPED)
                .vector(termCounts);
        double[] values = new double[weights.terms().length];
        Arrays.setAll(values, i -> weights.values()[i]);
        return new SparseVector(statistics.table().size(), weights.terms(), values);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        TermLists.require(schema, getInputCol());
        return Schemas.append(
                schema, new AttributeGroup(getOutputCol(), statistics.table().size()).toStructField());
    }

    @Override
    public TermWeighterModel copy(ParamMap extra) {
        return copyValues(new TermWeighterModel(uid, statistics), extra).setParent(parent());
    }

    @Override
    public MLWriter write() {
        return new ModelFiles.Saver(DefaultParamsWritable.super.write(), statistics);
    }

    @Override
    public String uid() {
        return uid;
    }
}
