package dev.docsim.engine;

import dev.docsim.UserError;
import dev.docsim.option.SqlLocations;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ParsedStatement;
import org.apache.spark.sql.execution.SparkSqlParser;
import org.jspecify.annotations.Nullable;

/** A run's inputs that Spark SQL reads, by their locations. It takes seconds to start, so nothing else starts it. */
public final class SqlTables {
    public static final String CATALOG_KIND = "spark.sql.catalogImplementation";
    public static final String DELTA_EXTENSION = "io.delta.sql.DeltaSparkSessionExtension";

    private final Map<String, Dataset<Row>> datasets = new HashMap<>();
    private @Nullable SparkSession session;

    /** Makes Delta work where it is on the class path, and with {@code hive}, Hive's catalog too, as spark-sql does. */
    static void applyDefaults(SparkConf conf, boolean hive) {
        if (hasClass(DELTA_EXTENSION)) {
            String others = conf.get("spark.sql.extensions", "");
            conf.set(
                    "spark.sql.extensions",
                    others.contains(DELTA_EXTENSION)
                            ? others
                            : StringUtils.stripStart(others + "," + DELTA_EXTENSION, ","));
            conf.setIfMissing("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        }
        if (hive && hasClass("org.apache.spark.sql.hive.HiveSessionStateBuilder")) {
            conf.setIfMissing(CATALOG_KIND, "hive");
        }
    }

    public static boolean hasClass(String name) {
        return Thread.currentThread().getContextClassLoader().getResource(name.replace('.', '/') + ".class") != null;
    }

    public SparkSession session() {
        session = session == null ? SparkSession.builder().getOrCreate() : session;
        return session;
    }

    /** Lets a location stand for a Dataset, whose session becomes the run's. */
    public void add(String location, Dataset<?> dataset) {
        datasets.put(location, dataset.toDF());
        session = session == null ? dataset.sparkSession() : session;
    }

    /** Empty unless the location names a table or a query, or has been added. */
    public Optional<Dataset<Row>> find(String location) {
        if (!datasets.containsKey(location) && SqlLocations.isSql(location)) {
            add(location, checked(location, () -> open(location)));
        }
        return Optional.ofNullable(datasets.get(location));
    }

    private Dataset<Row> open(String location) throws Exception {
        String text = StringUtils.substringAfter(location, ":");
        if (location.startsWith(SqlLocations.TABLE)) {
            return session().table(text);
        }
        if (!isQuery(text)) {
            throw new UserError(location + " is not a query, and docsim executes no other statement. "
                    + "Give a SELECT statement, or table:NAME.");
        }
        return session().sql(text);
    }

    /** Throws a {@link ParseException} if {@code statement} is not valid SQL of any kind. */
    private boolean isQuery(String statement) throws ParseException {
        LogicalPlan plan = session().sessionState().sqlParser().parsePlan(statement);
        // Not the session's parser: with Iceberg's extension, its parseQuery accepts every statement.
        ParserInterface plainParser = new SparkSqlParser();
        try {
            plainParser.parseQuery(StringUtils.stripEnd(statement, "; \t\r\n"));
        } catch (ParseException notAQuery) {
            return false;
        }
        // parseQuery may stop after a prefix that is a query, as in "FROM a INSERT INTO b SELECT *".
        return SqlPlans.streamNodes(plan)
                .noneMatch(node ->
                        node instanceof Command || node instanceof ParsedStatement || node instanceof InsertIntoDir);
    }

    /** Turns SQL's errors of syntax, names and types into user errors. */
    public static <T> T checked(String location, Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            if (e instanceof SparkThrowable && !(e instanceof SparkException)) {
                String cause = String.valueOf(e.getMessage())
                        .strip()
                        .lines()
                        .findFirst()
                        .orElse("");
                throw new UserError(location + ": "
                        + cause.replaceFirst("^\\[[\\w.]+] ", "").replaceFirst(" SQLSTATE.*", "")
                        + " Check it, and the catalog's settings.");
            }
            throw ExceptionUtils.asRuntimeException(e);
        }
    }
}
