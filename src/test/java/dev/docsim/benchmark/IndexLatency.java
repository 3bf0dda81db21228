package dev.docsim.benchmark;

import dev.docsim.ml.NeighborIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Times a {@link NeighborIndex}: opening a run, and single queries for the top 10. */
public final class IndexLatency {
    private IndexLatency() {}

    /** Takes a job's output, and a file with one query a line. */
    public static void main(String[] arguments) throws IOException {
        List<String> queries = Files.readAllLines(Path.of(arguments[1]));
        long start = System.nanoTime();
        NeighborIndex index = NeighborIndex.open(arguments[0]);
        double opening = (System.nanoTime() - start) / 1e9;
        double[] milliseconds = queries.stream()
                .mapToDouble(query -> {
                    long asked = System.nanoTime();
                    index.neighbors(query, 10);
                    return (System.nanoTime() - asked) / 1e6;
                })
                .sorted()
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "open %.1f s; median %.1f ms; 99th percentile %.1f ms%n",
                opening,
                milliseconds[milliseconds.length / 2],
                milliseconds[milliseconds.length * 99 / 100]);
    }
}
