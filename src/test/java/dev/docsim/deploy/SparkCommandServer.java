package dev.docsim.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.cli.Console;
import dev.docsim.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * Runs SQL statements and docsim commands in one JVM under spark-submit, since each start of Spark with Hive takes
 * half a minute. Request N is the file {@code N.request}: {@link #SQL} and a statement, or docsim's arguments, one on
 * each line. The response is {@code N.out}, {@code N.err} and, last, {@code N.status}.
 */
public final class SparkCommandServer {
    static final String SQL = "SQL";

    private SparkCommandServer() {}

    /** Takes the directory of the requests and responses, and runs until it is killed. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        SparkSession session = SparkSession.builder().enableHiveSupport().getOrCreate();
        Path directory = Path.of(arguments[0]);
        for (int requestIndex = 0; ; requestIndex++) {
            Path request = directory.resolve(requestIndex + ".request");
            while (!Files.exists(request)) {
                Thread.sleep(20);
            }
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            int status = execute(
                    session,
                    Files.readAllLines(request),
                    new PrintStream(out, true, UTF_8),
                    new PrintStream(err, true, UTF_8));
            Files.write(directory.resolve(requestIndex + ".out"), out.toByteArray());
            Files.write(directory.resolve(requestIndex + ".err"), err.toByteArray());
            writeAtomically(directory.resolve(requestIndex + ".status"), String.valueOf(status));
        }
    }

    private static int execute(SparkSession session, List<String> lines, PrintStream out, PrintStream err) {
        if (!lines.get(0).equals(SQL)) {
            return Main.run(new Console(out, err, false, false), lines.toArray(String[]::new));
        }
        try {
            session.sql(lines.get(1)).collectAsList().forEach(row -> out.println(row.mkString(" ")));
            return 0;
        } catch (Exception failure) {
            err.println(failure);
            return 1;
        }
    }

    static void writeAtomically(Path file, String content) throws IOException {
        Files.move(Files.writeString(Path.of(file + ".tmp"), content), file, StandardCopyOption.ATOMIC_MOVE);
    }
}
