package dev.docsim.engine;

import dev.docsim.UserError;
import dev.docsim.option.Options;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;

/** The Spark context of one run, with its file access and its stage timer. */
public final class Engine implements AutoCloseable {
    private final JavaSparkContext spark;
    private final boolean ownsContext;
    private Storage storage;
    private final StageTimer stages;
    private final SqlTables tables = new SqlTables();
    private Consumer<String> notices = System.err::println;

    private Engine(JavaSparkContext spark, boolean ownsContext, StageTimer stages) {
        this.spark = spark;
        this.ownsContext = ownsContext;
        this.storage = Storage.of(spark);
        this.stages = stages;
        // Spark's UI and event log then show each job under its stage's name.
        stages.onStage(spark::setJobDescription);
    }

    /**
     * Joins the JVM's running context, or starts one.
     *
     * @param settings Spark settings, which override what spark-submit has set
     */
    public static Engine start(Map<String, String> settings, StageTimer stages) {
        return start(settings, stages, false);
    }

    /** The same, for a run with these options. */
    public static Engine start(Options options, StageTimer stages) {
        return start(
                SparkOptions.settings(options), stages, !options.sqlLocations().isEmpty());
    }

    private static Engine start(Map<String, String> settings, StageTimer stages, boolean usesCatalog) {
        if (SparkEnv.get() != null) {
            return new Engine(new JavaSparkContext(SparkContext.getOrCreate()), false, stages);
        }
        SparkConf conf = new SparkConf();
        settings.forEach(conf::set);
        conf.setIfMissing("spark.master", "local[*]");
        conf.setIfMissing("spark.app.name", "docsim");
        conf.set("spark.ui.showConsoleProgress", "false");
        conf.set("spark.kryo.registrationRequired", "false");
        SqlTables.applyDefaults(conf, usesCatalog);
        String master = conf.get("spark.master");
        if (!master.matches("local(\\[(\\*|[1-9]\\d*)( *, *\\d+)?])?|local-cluster.*|yarn|[\\w-]+://.+")) {
            throw new UserError("--master has no value '" + master
                    + "'. Use local[*], local[N], spark://HOST:7077, yarn or k8s://URL.");
        }
        if (master.matches("local(\\[.*])?")) {
            applyLocalDefaults(conf);
            DiskSpace.checkScratchDirectories(conf);
        } else {
            conf.setIfMissing("spark.jars", String.join(",", JavaSparkContext.jarOfClass(Engine.class)));
        }
        return new Engine(new JavaSparkContext(conf), true, stages);
    }

    private static void applyLocalDefaults(SparkConf conf) {
        Properties defaults = new Properties();
        try (InputStream in = Engine.class.getResourceAsStream("/dev/docsim/conf/spark-laptop.conf")) {
            defaults.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        defaults.stringPropertyNames().forEach(key -> conf.setIfMissing(key, defaults.getProperty(key)));
    }

    public JavaSparkContext spark() {
        return spark;
    }

    public Storage storage() {
        return storage;
    }

    /** Resolves relative local paths against {@code directory}, for a caller in another process. Call it first. */
    public void setWorkingDirectory(String directory) {
        storage = storage.withWorkingDirectory(directory);
    }

    public StageTimer stages() {
        return stages;
    }

    /** Tells the user something at once, and not in the closing summary. */
    public void notice(String message) {
        notices.accept(message);
    }

    public void onNotice(Consumer<String> listener) {
        notices = listener;
    }

    public SqlTables tables() {
        return tables;
    }

    /** Whether the Spark context ends with this run. */
    public boolean ownsContext() {
        return ownsContext;
    }

    public int cores() {
        return spark.defaultParallelism();
    }

    public <T> BroadcastValue<T> broadcast(T value) {
        return new BroadcastValue<>(spark, value);
    }

    @Override
    public void close() {
        if (ownsContext) {
            spark.close();
        }
    }
}
