package dev.docsim.benchmark;

import dev.docsim.kernel.Block;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.kernel.PairScan;
import dev.docsim.kernel.RandomVectors;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.kernel.TopKJoin;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.measure.Measures;
import dev.docsim.measure.Scores;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Time for all pairs of 10,000 vectors, as short as titles or as long as reviews. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@State(Scope.Thread)
public class KernelBenchmark {
    private static final int ROWS = 10_000;
    private static final int VOCABULARY = 100_000;

    @Param({"8", "120"})
    public int terms;

    private Block block;

    @Setup
    public void pack() {
        Random random = new Random(1);
        List<WeightVector> vectors = Stream.generate(() -> RandomVectors.skewed(random, terms, VOCABULARY, () -> 1))
                .limit(ROWS)
                .toList();
        for (WeightVector vector : vectors) {
            for (int i = 0; i < vector.terms().length; i++) {
                // Rarer terms weigh more, as under IDF.
                vector.values()[i] = (float) (Math.log(2.0 + vector.terms()[i]) * (1 + random.nextDouble()));
            }
        }
        block = new Block(vectors, new VectorSpace(VOCABULARY, List.of(Measures.COSINE)));
    }

    @Benchmark
    public ScoredPairs topTen() {
        return new TopKJoin(10, 1, InnerLoops.fastest()).within(block);
    }

    @Benchmark
    public ScoredPairs threshold() {
        return PairScan.within(block, Scores.atLeast(0.8), InnerLoops.fastest()).next(ROWS);
    }
}
