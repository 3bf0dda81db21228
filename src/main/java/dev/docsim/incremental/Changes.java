package dev.docsim.incremental;

import static java.util.Objects.requireNonNull;

import dev.docsim.engine.ArrayReader;
import dev.docsim.state.StateFiles;
import dev.docsim.state.StateFiles.Kind;
import dev.docsim.vector.VectorLayout;
import java.io.Serializable;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How this run differs from the last one, as a task needs it.
 *
 * @param termGrowth for each term of the IDF table, the ρ of {@link DriftBound}
 * @param terms the vectors' segment that drifts; an embedding before it does not
 * @param fileStarts for each kind of the last run's files, the first ordinal in each file
 */
@SuppressWarnings("ArrayRecordComponent")
record Changes(
        Ordinals ordinals,
        Renumbering renumbering,
        double[] termGrowth,
        VectorLayout.Segment terms,
        @Nullable StateFiles files,
        Map<Kind, int[]> fileStarts)
        implements Serializable {

    /**
     * Opens the last run's files that may have one of these documents. An invalid file is an error, because a task
     * that Spark repeats must find what its first attempt found.
     */
    Stream<ArrayReader> stored(Kind kind, int[] ordinalsNow) {
        IntSummaryStatistics before = Arrays.stream(renumbering.before(ordinalsNow))
                .filter(ordinal -> ordinal != Renumbering.NONE)
                .summaryStatistics();
        int[] starts = fileStarts.getOrDefault(kind, new int[0]);
        return IntStream.rangeClosed(
                        Math.max(0, Ranges.indexOf(starts, before.getMin())), Ranges.indexOf(starts, before.getMax()))
                .mapToObj(file -> requireNonNull(files).read(file, kind));
    }
}
