package dev.docsim.pipeline;

import dev.docsim.corpus.AnalysisCache;
import dev.docsim.corpus.AnalysisConfig;
import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Joiner;
import dev.docsim.vector.WeightedCorpus;
import org.jspecify.annotations.Nullable;

/** Callbacks around the analysis and the join, for scheduled runs. A hook ends the run early by throwing. */
public interface PipelineHooks {
    PipelineHooks NONE = new PipelineHooks() {};

    /** Returns the analyses of an earlier run that this one may reuse, if there are any. */
    default @Nullable AnalysisCache beforeAnalysis(
            Pipeline pipeline, SortedDocuments documents, Workload workload, AnalysisConfig config) {
        return null;
    }

    default void afterAnalysis(Pipeline pipeline, Corpus corpus, AnalysisConfig config) {}

    /** Runs the join that a command's rows come from. */
    default JoinResult join(Joiner joiner, JoinRequest request, WeightedCorpus corpus) {
        return joiner.run(request);
    }
}
