package dev.docsim.weight;

import java.util.stream.IntStream;

/** (1 + ln f) · ln((N+1)/df). */
record LogTfIdf() implements Weighting {
    // StrictMath.log is a native call on Java 17, and nearly all counts are small.
    private static final double[] SMALL_LOGS =
            IntStream.range(0, 256).mapToDouble(StrictMath::log).toArray();

    @Override
    public double local(int count, int degree, DocumentSize document, CorpusSize corpus) {
        return 1 + (count < SMALL_LOGS.length ? SMALL_LOGS[count] : StrictMath.log(count));
    }

    @Override
    public double global(TermStatistics term, CorpusSize corpus) {
        return term.smoothIdf(corpus);
    }
}
