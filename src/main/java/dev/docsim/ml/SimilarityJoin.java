package dev.docsim.ml;

import dev.docsim.UserError;
import dev.docsim.engine.Iterators;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.Joiner;
import dev.docsim.join.Point;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.measure.Measure;
import dev.docsim.measure.Measures;
import dev.docsim.measure.Scores;
import dev.docsim.measure.Threshold;
import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.ValueType;
import dev.docsim.pipeline.Workload;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The exact join of the {@code neighbors} and {@code matrix} commands, over any Dataset with an id and an MLlib vector,
 * sparse or dense. Values are rounded to float32. A call does the work at once, and its result reads from a cache.
 */
public final class SimilarityJoin {
    private String idCol = "id";
    private String vectorCol = "features";
    private List<Measure> measures = List.of(Measures.COSINE);
    private int topK = 10;
    private Threshold threshold = Threshold.NONE;
    private boolean sharedIds;

    /** A column of strings or whole numbers, unique on each side; {@code id} by default. */
    public SimilarityJoin setIdCol(String column) {
        idCol = column;
        return this;
    }

    /** {@code features} by default. */
    public SimilarityJoin setVectorCol(String column) {
        vectorCol = column;
        return this;
    }

    /**
     * A comma list of cosine (the default), pearson, spearman, jaccard and containment. The first ranks and filters.
     */
    public SimilarityJoin setMeasures(String names) {
        ValueType<List<Measure>> type =
                ValueType.oneOf(Measures.ALL, Measure::label).several();
        measures = Spelling.CAMEL_CASE.inErrorsOf(
                () -> Option.of(OptionGroup.METHOD, "measures", type).parse(names));
        return this;
    }

    /** How many neighbours each row gets at most; 10 by default. */
    public SimilarityJoin setTopK(int k) {
        if (k < 1) {
            throw new UserError("topK must be at least 1, not " + k + ".");
        }
        topK = k;
        return this;
    }

    /** Keeps the pairs that score at least this. Neighbours must also score above 0. */
    public SimilarityJoin setMinScore(double score) {
        if (!(Math.abs(score) <= 1)) {
            throw new UserError("minScore must be from -1 to 1, not " + score + ".");
        }
        threshold = Threshold.of(score);
        return this;
    }

    /**
     * Says that the queries are part of the corpus: the same id with the same vector on both sides is then one row, and
     * never its own neighbour. That is implied where both sides are the same Dataset object.
     */
    public SimilarityJoin setSharedIds(boolean shared) {
        sharedIds = shared;
        return this;
    }

    /** Each row's closest rows: {@code id, neighbor, rank}, and a column for each measure. */
    public Dataset<Row> neighbors(Dataset<?> vectors) {
        return join(List.of(vectors), true, (points, space) -> topK(space, points.of(0), null));
    }

    /**
     * Each query's closest rows of the corpus. The sides are different rows, unless {@link #setSharedIds} says
     * otherwise.
     */
    public Dataset<Row> neighbors(Dataset<?> queries, Dataset<?> corpus) {
        return join(List.of(queries, corpus), true, (points, space) -> topK(space, points.of(0), points.of(1)));
    }

    /** Every pair once: {@code id_a, id_b}, and a column for each measure, which is null where it is undefined. */
    public Dataset<Row> matrix(Dataset<?> vectors) {
        return join(
                List.of(vectors),
                false,
                (points, space) -> new JoinRequest.Pairs(space, points.of(0), points.count(0), threshold));
    }

    private JoinRequest topK(
            VectorSpace space, JavaRDD<List<Point>> queries, @Nullable JavaRDD<List<Point>> candidates) {
        return new JoinRequest.TopK(
                space, queries, candidates, topK, threshold.isPositive() ? threshold : Threshold.ABOVE_ZERO);
    }

    private Dataset<Row> join(
            List<Dataset<?>> sides, boolean ranked, BiFunction<VectorPoints, VectorSpace, JoinRequest> request) {
        List<DataType> ids = sides.stream().map(this::idType).toList();
        // Numbers and strings sort differently, so where the sides differ, both sort as strings.
        DataType common =
                ids.stream().allMatch(IntegralType.class::isInstance) ? DataTypes.LongType : DataTypes.StringType;
        List<Dataset<Row>> selected = sides.stream()
                .map(side -> side.select(Schemas.column(idCol).cast(common), Schemas.column(vectorCol)))
                .toList();

        StructType schema = schema(ranked);
        SparkSession session = sides.get(0).sparkSession();
        boolean sameRows = sharedIds || sides.get(0).equals(sides.get(sides.size() - 1));
        Dataset<Row> rows;
        try (VectorPoints points = new VectorPoints(selected, sameRows)) {
            VectorSpace space = new VectorSpace(points.checkedDimensions(), measures);
            if (IntStream.range(0, sides.size()).anyMatch(side -> points.count(side) == 0)) {
                rows = session.createDataFrame(List.<Row>of(), schema);
            } else {
                Joiner joiner = new Joiner(
                        0,
                        estimate -> new Workload(0, estimate)
                                .checkFits(
                                        session.sparkContext(), measures.size(), "Raise minScore, or use neighbors."));
                JavaRDD<VectorPoints.IdPairs> pairs = points.withIds(joiner.run(request.apply(points, space)));
                rows = session.createDataFrame(pairs.flatMap(strip -> rows(strip, ranked)), schema);
            }
        }
        String[] names = schema.fieldNames();
        Column first = rows.col(names[0]).cast(ids.get(0));
        Column second = rows.col(names[1]).cast(ids.get(ids.size() - 1));
        return rows.withColumns(Map.of(names[0], first, names[1], second));
    }

    private DataType idType(Dataset<?> side) {
        Schemas.require(
                side.schema(), vectorCol, SQLDataTypes.VectorType()::equals, "vectors (org.apache.spark.ml.linalg)");
        return Schemas.require(
                side.schema(),
                idCol,
                type -> type instanceof StringType || type instanceof IntegralType,
                "ids (strings or whole numbers)");
    }

    private StructType schema(boolean ranked) {
        return StructType.fromDDL((ranked ? "id STRING, neighbor STRING, rank INT" : "id_a STRING, id_b STRING")
                + measures.stream()
                        .map(measure -> ", " + measure.label() + " DOUBLE")
                        .collect(Collectors.joining()));
    }

    private static Iterator<Row> rows(VectorPoints.IdPairs strip, boolean ranked) {
        ScoredPairs pairs = strip.pairs();
        int[] owners = pairs.owners();
        return Iterators.map(IntStream.range(0, pairs.size()).iterator(), at -> {
            List<@Nullable Object> cells = new ArrayList<>(
                    List.of(strip.owners().get(owners[at]), strip.partners().get(pairs.others()[at])));
            if (ranked) {
                cells.add(at - pairs.from(owners[at]) + 1);
            }
            for (int[] scores : pairs.scores()) {
                cells.add(Scores.orNull(scores[at]));
            }
            return RowFactory.create(cells.toArray());
        });
    }
}
