package dev.docsim.ml;

import dev.docsim.method.MethodOptions;
import dev.docsim.option.OptionGroup;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable$;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/**
 * Turns a column of texts ({@code text}) into one of arrays of terms ({@code terms}), such as {@code lemmas:ferry}. A
 * null text has no terms.
 */
public final class TermExtractor extends Transformer implements ColumnParams, DefaultParamsWritable {
    private final String uid;

    public TermExtractor() {
        this(Identifiable$.MODULE$.randomUID("termExtractor"));
    }

    public TermExtractor(String uid) {
        this.uid = uid;
        setDefault(inputCol(), "text");
        setDefault(outputCol(), "terms");
        StageOptions.forEachDefault(this, this::setDefault);
    }

    public static MLReader<TermExtractor> read() {
        return new DefaultParamsReadable<TermExtractor>() {}.read();
    }

    public static TermExtractor load(String path) {
        return read().load(path);
    }

    @Override
    public Param<?>[] params() {
        return StageOptions.params(this, OptionGroup.TERMS);
    }

    public Param<String> terms() {
        return StageOptions.of(this, MethodOptions.TERMS);
    }

    public Param<String> language() {
        return StageOptions.of(this, MethodOptions.LANGUAGE);
    }

    public IntParam npFilter() {
        return StageOptions.of(this, MethodOptions.NP_FILTER);
    }

    public StringArrayParam stopWords() {
        return StageOptions.of(this, MethodOptions.STOP_WORDS);
    }

    public TermExtractor setMarkup(String markup) {
        return (TermExtractor) set(StageOptions.<Param<String>>of(this, MethodOptions.MARKUP), markup);
    }

    public TermExtractor setIgnore(String... expressions) {
        return (TermExtractor) set(StageOptions.<StringArrayParam>of(this, MethodOptions.IGNORE), expressions.clone());
    }

    public TermExtractor setShingleSize(int words) {
        return (TermExtractor) set(StageOptions.<IntParam>of(this, MethodOptions.SHINGLE_SIZE), words);
    }

    public TermExtractor setInputCol(String column) {
        return (TermExtractor) set(inputCol(), column);
    }

    public TermExtractor setOutputCol(String column) {
        return (TermExtractor) set(outputCol(), column);
    }

    public TermExtractor setTerms(String kinds) {
        return (TermExtractor) set(terms(), kinds);
    }

    public TermExtractor setLanguage(String code) {
        return (TermExtractor) set(language(), code);
    }

    public TermExtractor setNpFilter(int filter) {
        return (TermExtractor) set(npFilter(), filter);
    }

    /** With no words, every word is a term. */
    public TermExtractor setStopWords(String... words) {
        return (TermExtractor) set(stopWords(), words.clone());
    }

    @Override
    public Dataset<Row> transform(Dataset<?> dataset) {
        transformSchema(dataset.schema());
        ThreadLocalAnalyzer analyzer =
                new ThreadLocalAnalyzer(StageOptions.method(this).analysis());
        UDF1<String, String[]> extract = text -> TermLists.of(analyzer, text);
        return dataset.withColumn(
                getOutputCol(), functions.udf(extract, TermLists.TYPE).apply(Schemas.column(getInputCol())));
    }

    @Override
    public StructType transformSchema(StructType schema) {
        Schemas.require(schema, getInputCol(), StringType.class::isInstance, "texts");
        return Schemas.append(schema, DataTypes.createStructField(getOutputCol(), TermLists.TYPE, true));
    }

    @Override
    public TermExtractor copy(ParamMap extra) {
        return defaultCopy(extra);
    }

    @Override
    public String uid() {
        return uid;
    }
}
