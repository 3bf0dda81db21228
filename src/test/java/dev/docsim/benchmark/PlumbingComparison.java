package dev.docsim.benchmark;

import dev.docsim.corpus.DocumentCodec;
import dev.docsim.corpus.DocumentSort;
import dev.docsim.engine.Engine;
import dev.docsim.engine.JavaSerialized;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.StageTimer;
import dev.docsim.input.Input;
import dev.docsim.input.InputReader;
import dev.docsim.input.document.Document;
import dev.docsim.input.file.InputOptions;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.Side;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;
import scala.reflect.ClassTag$;

/** Times docsim's own sort, codec, wrapper and Parquet reader against what Spark offers for the same work. */
public final class PlumbingComparison {
    private static final int ROUNDS = 3;

    private PlumbingComparison() {}

    /** Takes a Parquet file with the columns {@code id} and {@code text}. */
    public static void main(String[] arguments) {
        try (Engine engine = Engine.start(Map.of(), new StageTimer())) {
            InputSettings settings = InputSettings.of(Options.of(Option.declaredIn(InputOptions.class), Map.of()));
            InputReader reader = new InputReader(engine, settings);
            Runnable ourRead =
                    () -> reader.documents(arguments[0], Side.INPUT).release().run();
            Runnable sparksRead = () -> SparkSession.builder()
                    .getOrCreate()
                    .read()
                    .parquet(arguments[0])
                    .select("id", "text")
                    .javaRDD()
                    .map(row -> row.getString(0).length() + row.getString(1).length())
                    .fold(0, Integer::sum);
            System.out.printf(
                    Locale.ROOT,
                    "ParquetRows, first read: %.2f s; Spark SQL: %.2f s%n",
                    seconds(ourRead),
                    seconds(sparksRead));
            compare("ParquetRows, warm", ourRead, "Spark SQL", sparksRead);

            Input input = reader.documents(arguments[0], Side.INPUT);
            compare(
                    "DocumentSort",
                    () -> DocumentSort.sort(input, settings, null).partitions().count(),
                    "sortByKey",
                    () -> input.batches()
                            .flatMap(List::iterator)
                            .mapToPair(document -> new Tuple2<>(document.info().id(), document))
                            .sortByKey(true, 2 * engine.cores())
                            .glom()
                            .count());

            List<Document> documents = Rdds.collectAll(input.batches());
            SerializerInstance java = new JavaSerializer(new SparkConf()).newInstance();
            compare(
                    "DocumentCodec",
                    () -> DocumentCodec.decode(DocumentCodec.encode(documents), new ArrayList<>()),
                    "Java serialization",
                    () -> roundTrip(java, documents));

            SerializerInstance kryo = new KryoSerializer(new SparkConf()).newInstance();
            int[] batch = new Random(1).ints(10_000_000).toArray();
            compare(
                    "JavaSerialized under Kryo",
                    () -> roundTrip(kryo, new JavaSerialized<>(batch)),
                    "Kryo alone",
                    () -> roundTrip(kryo, batch));
        }
    }

    private static void roundTrip(SerializerInstance serializer, Object value) {
        serializer.deserialize(serializer.serialize(value, ClassTag$.MODULE$.Any()), ClassTag$.MODULE$.Any());
    }

    private static void compare(String ours, Runnable own, String theirs, Runnable other) {
        double[][] times = new double[2][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            times[0][round] = seconds(own);
            times[1][round] = seconds(other);
        }
        Stream.of(times).forEach(Arrays::sort);
        System.out.printf(
                Locale.ROOT, "%s: %.2f s; %s: %.2f s%n", ours, times[0][ROUNDS / 2], theirs, times[1][ROUNDS / 2]);
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
