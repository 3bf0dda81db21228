package dev.docsim.pipeline;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.BackgroundWork;
import dev.docsim.input.file.Side;
import dev.docsim.kernel.InnerLoops;
import java.io.File;
import java.util.Arrays;
import org.apache.spark.SparkContext;

/**
 * The size of a command's work, estimated from the number of documents.
 *
 * @param pairs how many pairs the command compares
 * @param rows how many rows the command publishes; 0 if that depends on the scores
 */
public record Workload(double pairs, double rows) {
    /** About what a row takes in the shuffle, the cache and the result together, and again for each measure. */
    private static final int BYTES_PER_ROW = 14;

    private static final double PAIRS_WORTH_WARMING = 2e6;

    /** More than any cluster could publish in a night. */
    private static final double MAX_ROWS = 1e11;

    /** For a command whose work follows the documents, and whose result is short. */
    public static final Workload FEW_ROWS = new Workload(0, 1);

    /** For a command that does not compare all pairs. It counts one row for each document. */
    public static Workload withoutJoin(SortedDocuments documents) {
        return new Workload(0, (double) documents.count(Side.INPUT));
    }

    public static double pairsOf(long documents) {
        return documents * (documents - 1.0) / 2;
    }

    /** Starts the JIT on the kernel, if the join is large enough to repay that. The vectors may be {@code dense}. */
    public void warmUpKernel(boolean dense) {
        if (pairs > PAIRS_WORTH_WARMING) {
            BackgroundWork.run(() -> InnerLoops.fastest().warmUp(dense));
        }
    }

    /** Refuses a result that could not fit. On one machine, it must fit on the disk that Spark spills to. */
    public void checkFits(SparkContext spark, int measures, String remedy) {
        double bytes = rows * BYTES_PER_ROW * (1 + measures);
        String scratch = spark.getConf().get("spark.local.dir", System.getProperty("java.io.tmpdir"));
        long free = Arrays.stream(scratch.split(","))
                .mapToLong(folder -> new File(folder).getUsableSpace())
                .sum();
        boolean overDisk = spark.isLocal()
                && free > 0
                && bytes > Math.max(free, Runtime.getRuntime().maxMemory());
        if (rows > MAX_ROWS || overDisk) {
            String limit = rows > MAX_ROWS
                    ? "past the limit of 100 billion rows"
                    : "and " + scratch + " has " + free / 1_000_000_000 + " GB free";
            throw new UserError("The result would have about " + Plural.number(rows) + " rows and take about "
                    + Plural.number(bytes / 1e9) + " GB, " + limit + ". " + remedy);
        }
    }
}
