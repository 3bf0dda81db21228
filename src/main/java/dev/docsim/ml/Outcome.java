package dev.docsim.ml;

import dev.docsim.engine.Engine;
import dev.docsim.output.OutputOptions;
import dev.docsim.output.ResultDataset;
import dev.docsim.output.SingleFile;
import dev.docsim.output.format.Format;
import dev.docsim.result.ResultTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** What a command has found. Its rows are cached until it is closed, or else until nothing refers to them. */
public final class Outcome implements AutoCloseable {
    private final Engine engine;
    private final ResultTable table;
    private final Runnable release;
    private final Map<String, Long> counts;
    private final String summary;

    Outcome(Engine engine, ResultTable table, Runnable release, Map<String, Long> counts, String summary) {
        this.engine = engine;
        this.table = table;
        this.release = release;
        this.counts = Map.copyOf(counts);
        this.summary = summary;
    }

    /** The rows that the command line prints, in the same order. */
    public Dataset<Row> rows() {
        return ResultDataset.of(table, engine.tables());
    }

    /** The counts of a result folder's manifest, such as {@code documents} and {@code unreadable}. */
    public Map<String, Long> counts() {
        return counts;
    }

    /** The lines with which the command line ends. */
    public String summary() {
        return summary;
    }

    /** Whether some of the input has no part in the rows. The summary says what. */
    public boolean isPartial() {
        return List.of("empty", "ignored", "unreadable").stream().anyMatch(count -> counts.getOrDefault(count, 0L) > 0);
    }

    /** Writes the rows to a new Parquet file, without starting Spark SQL. */
    public void writeParquet(String file) throws IOException {
        new SingleFile(engine, engine.storage().locate(file), OutputOptions.OUTPUT, false)
                .write(table.batches(), Format.PARQUET.of(table.columns()));
    }

    /** For each column whose cells come from an input, that input's location and its own column. */
    public Map<String, List<String>> origins() {
        Map<String, List<String>> origins = new HashMap<>();
        table.columns()
                .forEach(column -> Optional.ofNullable(column.origin())
                        .ifPresent(origin -> origins.put(column.name(), List.of(origin.location(), origin.column()))));
        return origins;
    }

    @Override
    public void close() {
        release.run();
    }
}
