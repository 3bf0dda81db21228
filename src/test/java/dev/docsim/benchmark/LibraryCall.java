package dev.docsim.benchmark;

import dev.docsim.engine.Engine;
import dev.docsim.engine.StageTimer;
import dev.docsim.ml.Docsim;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Calls a command of the library, and prints the seconds of each call. It takes the number of calls, the command, and
 * options as {@code name=value}. A JSON Lines file among the values is passed as a cached Dataset.
 */
public final class LibraryCall {
    private LibraryCall() {}

    public static void main(String[] arguments) {
        try (Engine engine = Engine.start(Map.of(), new StageTimer())) {
            SparkSession session =
                    SparkSession.builder().sparkContext(engine.spark().sc()).getOrCreate();
            Map<String, Object> options = new HashMap<>();
            for (String argument : List.of(arguments).subList(2, arguments.length)) {
                String[] option = argument.split("=", 2);
                options.put(option[0], option[1].endsWith(".jsonl") ? cached(session, option[1]) : option[1]);
            }
            for (int call = 0; call < Integer.parseInt(arguments[0]); call++) {
                long start = System.nanoTime();
                Docsim.run(arguments[1], options).rows().count();
                System.out.println((System.nanoTime() - start) / 1e9);
            }
        }
    }

    private static Dataset<Row> cached(SparkSession session, String file) {
        Dataset<Row> rows = session.read().json(file).cache();
        rows.count();
        return rows;
    }
}
