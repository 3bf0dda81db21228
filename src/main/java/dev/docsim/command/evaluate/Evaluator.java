package dev.docsim.command.evaluate;

import dev.docsim.vector.WeightedCorpus;
import java.util.List;

/** Measures methods against one input's labels. */
interface Evaluator {
    List<MetricEstimate> metrics(WeightedCorpus corpus);

    /** The index of the metric by which methods are ranked. */
    default int rankingMetric() {
        return 0;
    }

    /** What guessing achieves. Call it after {@link #metrics}. */
    List<MetricEstimate> baseline();

    /** Precision against recall, for the method whose {@link #metrics} were measured last. */
    List<Guess.CurvePoint> curve();

    /** For the report: what counts as a true pair there. */
    String describeCurve();

    /** For the summary: what the metrics were measured on. */
    String describe();
}
