package dev.docsim.state;

import dev.docsim.corpus.AnalysisCache;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.PackedAnalyses;
import dev.docsim.engine.ArrayReader;
import dev.docsim.state.StateFiles.Kind;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** An earlier run's terms. Each partition has a small file of its contents' digests, and a large one of their terms. */
public record StoredTerms(StateFiles files, int partitions) implements AnalysisCache {
    /** Gives the files' names and sizes. */
    public static JavaRDD<Tuple2<String, Long>> write(StateFiles files, JavaRDD<AnalyzedPart> parts) {
        JavaRDD<PackedAnalyses> analyses = parts.map(AnalyzedPart::analyses);
        return files.writeEach(Kind.TERMS, analyses.map(own -> own::write))
                .union(files.writeEach(Kind.KEYS, analyses.map(own -> out -> out.write(digests(own)))));
    }

    private static long[] digests(PackedAnalyses analyses) {
        return IntStream.range(0, analyses.size())
                .filter(row -> analyses.status(row).isDocument())
                .mapToObj(analyses::content)
                .flatMapToLong(content -> LongStream.of(content.high(), content.low()))
                .toArray();
    }

    @Override
    public long[] digests(int partition) {
        return files.readIfValid(partition, Kind.KEYS).map(ArrayReader::longs).orElse(new long[0]);
    }

    @Override
    public Optional<PackedAnalyses> analyses(int partition) {
        return files.readIfValid(partition, Kind.TERMS).map(PackedAnalyses::new);
    }
}
