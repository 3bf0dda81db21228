package dev.docsim.command.neighbors;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.docsim.UserError;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.input.Input;
import dev.docsim.input.TextColumnProfile;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.ColumnType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** A Spark SQL condition on each document's own columns. */
public record CandidateCondition(String sql) {
    private static final String ID = "id";

    /** The column of document keys, which leads from a matching row back to its document. */
    private static final String KEY = "_docsim_key";

    private static final String TIME_ZONE = "spark.sql.session.timeZone";

    /** Functions that may be called without brackets, and then look like columns. */
    private static final String BARE_TIME_FUNCTIONS = "current_date|current_time|current_timestamp";

    private static final Pattern CURRENT_TIME = Pattern.compile("(?i)\\b(" + BARE_TIME_FUNCTIONS
            + ")\\b|\\b(now|curdate|localtimestamp|unix_timestamp)\\s*\\(\\s*\\)|['\"]\\s*(now|today|"
            + "yesterday|tomorrow)\\b");

    boolean readsTheClock() {
        return CURRENT_TIME.matcher(sql).find();
    }

    /** The columns that the condition names, other than {@code id}, which is always the document's. */
    List<String> columns() {
        Expression parsed = parse();
        if (parsed.exists(CandidateCondition::comparesColumnWithItself)) {
            throw refusal("It compares a column with itself, but it only sees the neighbour. For neighbours that "
                    + "agree with each document in a column, use --same COLUMN.");
        }
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        parsed.references().iterator().foreach(column -> names.add(column.name().replace("`", "")));
        names.removeIf(name -> name.equalsIgnoreCase(ID) || name.matches("(?i)" + BARE_TIME_FUNCTIONS));
        return List.copyOf(names);
    }

    private Expression parse() {
        try {
            return new CatalystSqlParser().parseExpression(sql);
        } catch (Exception e) {
            throw refusal(e);
        }
    }

    /**
     * The types of the {@link #columns} in the input, whose documents end in their cells. Refuses a condition that
     * would order numbers or dates as text.
     */
    List<ColumnType> findTypes(Input input, String idColumn) {
        List<String> columns = columns();
        List<ColumnType> types = new ArrayList<>();
        for (String column : columns) {
            // Ids are always text, even where the condition names them by their column.
            boolean isId = column.equalsIgnoreCase(idColumn);
            ColumnType type = isId ? ColumnType.TEXT : input.typeOf().apply(column);
            types.add(type);
            List<Expression> bounds =
                    isId || type != ColumnType.TEXT ? List.of() : OrderComparisons.findBounds(parse(), column);
            if (!bounds.isEmpty()) {
                checkOrder(TextColumnProfile.compute(input, column, columns.size() - types.size()), column, bounds);
            }
        }
        return types;
    }

    private void checkOrder(TextColumnProfile profile, String column, List<Expression> bounds) {
        profile.checkComparable(Neighbors.CANDIDATES);
        if (!profile.hasValidTextOrder() && bounds.stream().anyMatch(OrderComparisons::mayBeText)) {
            throw refusal("The column '" + column + "' holds numbers as text, so 9 would be above 100. "
                    + "Compare it with a number without quotes, or write CAST(" + column + " AS DOUBLE).");
        }
    }

    /**
     * For each partition, the positions of the side's documents that meet the condition. A document's last cells must
     * be the {@link #columns}, whose types are {@code types}.
     */
    JavaRDD<BitSet> select(JavaRDD<AnalyzedPart> parts, Side side, List<ColumnType> types) {
        try {
            Dataset<Row> matching = table(parts, side, types).where(expr(sql));
            check(matching);
            JavaRDD<long[]> keys = matching.select(KEY)
                    .javaRDD()
                    .glom()
                    .map(rows -> rows.stream().mapToLong(row -> row.getLong(0)).toArray());
            JavaRDD<BitSet> selected = Rdds.cached(
                    Shuffles.byKey(keys, 1, parts.getNumPartitions()).map(Keys::positions));
            if (selected.map(BitSet::cardinality).fold(0, Integer::max) == 0) {
                throw new UserError("No document meets --candidates \"" + sql + "\". Check the condition.");
            }
            return selected;
        } catch (Exception e) {
            throw refusal(e);
        }
    }

    private Dataset<Row> table(JavaRDD<AnalyzedPart> parts, Side side, List<ColumnType> types) {
        List<String> names = Stream.concat(columns().stream(), Stream.of(ID)).toList();
        int width = names.size();
        StructType schema = new StructType().add(KEY, DataTypes.LongType);
        List<Column> typed = new ArrayList<>(List.of(col(KEY)));
        for (String name : names) {
            schema = schema.add(name, DataTypes.StringType);
            ColumnType type = name.equals(ID) ? ColumnType.TEXT : types.get(names.indexOf(name));
            typed.add(col("`" + name + "`").cast(type.sqlType()).as(name));
        }
        JavaRDD<Row> rows = parts.flatMap(part ->
                Iterators.map(part.documents(side).iterator(), at -> row(part.key(at), part.infos(), at, width)));
        SparkSession session = SparkSession.builder().getOrCreate().newSession();
        // A cell that cannot be compared must be an error, and the machine's own time zone must not matter.
        session.conf().set("spark.sql.ansi.enabled", true);
        session.conf().set(TIME_ZONE, parts.context().getConf().get(TIME_ZONE, "UTC"));
        return session.createDataFrame(rows, schema).select(typed.toArray(Column[]::new));
    }

    private static Row row(long key, PackedInfos infos, int position, int width) {
        List<String> all = infos.cells(position);
        Stream<String> cells =
                Stream.concat(all.stream().skip(all.size() - (width - 1L)), Stream.of(infos.id(position)));
        return RowFactory.create(Stream.concat(Stream.of(key), cells.map(cell -> cell.isEmpty() ? null : cell))
                .toArray());
    }

    /** Refuses what Spark would answer without complaint, but differently on each run, or inexactly. */
    private void check(Dataset<Row> matching) {
        Expression condition = ((Filter) matching.queryExecution().analyzed()).condition();
        if (!condition.deterministic()) {
            throw refusal("It would choose other documents on each run. For a random tenth, use hash(id) % 10 = 0.");
        }
        if (condition.exists(CandidateCondition::comparesLongNumberWithText)) {
            throw refusal("It compares a number of over 15 digits with text, which would lose its last digits. "
                    + "Put quotes around a value only if its column is text, as ids are.");
        }
    }

    private static boolean comparesColumnWithItself(Expression node) {
        return node instanceof BinaryComparison comparison
                && comparison.references().nonEmpty()
                && comparison
                        .children()
                        .head()
                        .sql()
                        .equalsIgnoreCase(comparison.children().last().sql());
    }

    /** Spark casts both sides of such a comparison to double. */
    private static boolean comparesLongNumberWithText(Expression node) {
        List<DataType> castToDouble = CollectionConverters.asJava(node.children()).stream()
                .filter(child -> child instanceof Cast && child.dataType().equals(DataTypes.DoubleType))
                .map(cast -> ((Cast) cast).child().dataType())
                .toList();
        Predicate<DataType> isLongNumber =
                type -> type instanceof DecimalType number && number.precision() - number.scale() > 15;
        return (node instanceof BinaryComparison || node instanceof In)
                && castToDouble.stream().anyMatch(StringType.class::isInstance)
                && castToDouble.stream().anyMatch(isLongNumber);
    }

    /** Turns SQL's errors of syntax, names or casts into user errors, and passes any other failure through. */
    private RuntimeException refusal(Exception e) {
        Throwable cause = ExceptionUtils.getRootCause(e);
        if (!(cause instanceof SparkThrowable) || cause instanceof SparkException) {
            return e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        }
        String message =
                String.valueOf(cause.getMessage()).strip().lines().findFirst().orElse("");
        if (message.contains("FILTER_NOT_BOOLEAN")) {
            return refusal("It must be true or false for each document, such as \"year >= 2020\".");
        }
        return message.matches("(?i).*(WHERE_CONDITION|(window|aggregate) function).*")
                ? refusal("It must judge each document by itself, without window functions or aggregates. "
                        + "Add their value to the input as a column.")
                : refusal(message + " Mend the condition.");
    }

    private UserError refusal(String cause) {
        return new UserError("--candidates \"" + sql + "\": " + cause);
    }
}
