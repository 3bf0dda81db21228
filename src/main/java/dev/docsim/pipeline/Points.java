package dev.docsim.pipeline;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.engine.LazyList;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import dev.docsim.join.Point;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.measure.Threshold;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** A corpus's documents as the join takes them. */
public final class Points {
    /** Gives a point its stratum. */
    public interface BlockingKeys extends Serializable {
        BlockingKeys OF_SAME_COLUMNS = (part, position) -> part.infos().stratum(position);

        long getKey(AnalyzedPart part, int position);
    }

    private Points() {}

    /** One input's documents. */
    public static JavaRDD<List<Point>> of(WeightedCorpus corpus, Side side) {
        return corpus.parts().map(part -> of(part, part.source().documents(side)));
    }

    /**
     * Of each partition's chosen positions, those that may reach a positive threshold. Under shingles, that leaves few.
     */
    public static JavaRDD<List<Point>> reaching(
            WeightedCorpus corpus, JavaRDD<IntStream> chosen, Threshold threshold, BlockingKeys blockingKeys) {
        VectorSpace space = corpus.space();
        JavaRDD<int[]> positions = Rdds.cached(Rdds.zip(
                corpus.parts(),
                chosen,
                (part, own) -> own.filter(at -> space.canReach(part.vector(at), threshold.minScore()))
                        .toArray()));
        return Rdds.zip(
                corpus.parts(),
                positions,
                (part, own) -> of(part, own, position -> identity(part, position), blockingKeys));
    }

    public static long count(JavaRDD<List<Point>> points) {
        return points.map(own -> (long) own.size()).fold(0L, Long::sum);
    }

    public static List<Point> of(WeightedPart part, IntStream positions) {
        return of(part, positions, position -> identity(part, position));
    }

    public static List<Point> of(WeightedPart part, IntStream positions, IntToLongFunction group) {
        return of(part, positions.toArray(), group, BlockingKeys.OF_SAME_COLUMNS);
    }

    /** Makes each point only when it is asked for, since a sample or a block wants only some. */
    private static List<Point> of(WeightedPart part, int[] all, IntToLongFunction group, BlockingKeys blockingKeys) {
        return LazyList.of(
                all.length,
                i -> new Point(
                        part.source().key(all[i]),
                        group.applyAsLong(all[i]),
                        blockingKeys.getKey(part.source(), all[i]),
                        part.vector(all[i])));
    }

    /** A document's key. Under {@code --shared-ids}, a document that is on both sides has its first copy's. */
    public static long identity(WeightedPart part, int position) {
        return part.source().key(part.source().repeats().previousClearBit(position));
    }
}
