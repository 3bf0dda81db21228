package dev.docsim.corpus;

import java.io.Serializable;
import java.util.Optional;

/** Analyses that an earlier run made under the same options, in that run's partitions. */
public interface AnalysisCache extends Serializable {
    int partitions();

    /** The content digests of a partition's documents, as two longs each. None if they cannot be read. */
    long[] digests(int partition);

    /** Empty if the partition cannot be read. */
    Optional<PackedAnalyses> analyses(int partition);
}
