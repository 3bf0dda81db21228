package dev.docsim.join;

import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.api.java.JavaRDD;

/**
 * A join's merged result, computed and cached.
 *
 * @param pairs how many partners all points have together
 * @param paired how many points have a partner
 * @param kernel the names of the {@link dev.docsim.kernel.InnerLoops} that the tasks used
 */
public record JoinResult(JavaRDD<Strip> strips, long pairs, long paired, Set<String> kernel) {
    private record Totals(long pairs, long paired, Set<String> kernel) implements Serializable {
        static Totals of(Iterator<Strip> strips) {
            long pairs = 0;
            long paired = 0;
            Set<String> kernel = new TreeSet<>();
            while (strips.hasNext()) {
                Strip strip = strips.next();
                pairs += strip.pairs().size();
                for (int row = 0; row < strip.owners().length; row++) {
                    paired += strip.pairs().from(row) < strip.pairs().to(row) ? 1 : 0;
                }
                kernel.addAll(strip.kernel());
            }
            return new Totals(pairs, paired, kernel);
        }
    }

    /** Computes and caches the strips. */
    public static JoinResult compute(JavaRDD<Strip> merged) {
        JavaRDD<Strip> strips = Rdds.cached(merged);
        List<Totals> totals = Rdds.collect(strips.mapPartitions(some -> Iterators.only(Totals.of(some))));
        Set<String> kernel = new TreeSet<>();
        totals.forEach(part -> kernel.addAll(part.kernel()));
        return new JoinResult(
                strips,
                totals.stream().mapToLong(Totals::pairs).sum(),
                totals.stream().mapToLong(Totals::paired).sum(),
                kernel);
    }
}
