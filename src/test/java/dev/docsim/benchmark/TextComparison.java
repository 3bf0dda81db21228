package dev.docsim.benchmark;

import dev.docsim.analyzer.Analyzer;
import dev.docsim.analyzer.Terms;
import dev.docsim.tagger.Agreement;
import dev.docsim.tagger.Annotated;
import dev.docsim.text.Corpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Compares docsim's lemmas and noun phrases with CoreNLP's stock pipeline, on one thread, for time and agreement.
 *
 * <p>Neither side's time includes loading the model. Each of docsim's rounds starts with empty caches.
 */
public final class TextComparison {
    private static final int ROUNDS = 3;

    private TextComparison() {}

    public static void main(String[] args) throws IOException {
        if (args.length < 2) {
            System.err.println("Usage: TextComparison CORPUS.jsonl[.gz] DOCUMENTS [DOCUMENTS_TO_SKIP]");
            System.exit(2);
        }
        int skip = args.length > 2 ? Integer.parseInt(args[2]) : 0;
        List<String> texts = Corpus.read(Path.of(args[0]), skip, Integer.parseInt(args[1])).stream()
                .map(Annotated::comparable)
                .toList();

        Agreement agreement = new Agreement();
        texts.forEach(text -> agreement.add(Annotated.ours(text), Annotated.stock(text)));
        System.out.println(agreement);

        double[] ours = new double[ROUNDS];
        double[] stock = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            Terms.forgetCaches();
            Analyzer analyzer = new Analyzer(TaggerBenchmark.LEMMAS_AND_PHRASES);
            ours[round] = seconds(() -> texts.forEach(text -> analyzer.analyze(text, (kind, term) -> {})));
            stock[round] = seconds(() -> texts.forEach(Annotated::stock));
        }
        System.out.printf(
                Locale.ROOT,
                "median of %d rounds: docsim %.3f s, stock %.3f s, %.1f times as fast%n",
                ROUNDS,
                median(ours),
                median(stock),
                median(stock) / median(ours));
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
