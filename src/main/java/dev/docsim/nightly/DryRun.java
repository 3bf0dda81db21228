package dev.docsim.nightly;

import dev.docsim.corpus.AnalysisCache;
import dev.docsim.corpus.AnalysisConfig;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.Rdds;
import dev.docsim.input.document.Document;
import dev.docsim.input.document.ReadFailures;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.output.Manifest;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.PipelineHooks;
import dev.docsim.pipeline.Workload;
import dev.docsim.text.TermKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.time.DurationFormatUtils;

/** Checks a job's input as a run would, and says what the run would cost. It stops the pipeline before the analysis. */
record DryRun(Optional<Manifest> last, FeedGuards guards) implements PipelineHooks {
    // Per core, from the runs in docs/performance.md.
    private static final double TAGGED_BYTES_PER_SECOND = 5e6;
    private static final double UNTAGGED_BYTES_PER_SECOND = 13e6;
    private static final double EMBEDDED_BYTES_PER_SECOND = 17e3;
    private static final long EMBEDDED_BYTES_PER_TEXT = 1000;
    private static final double SECONDS_PER_PAIR = 0.6e-9;
    private static final double SECONDS_PER_PAIR_AND_BYTE = 3.3e-12;
    private static final double ROWS_PER_SECOND = 2e6;
    private static final double START_SECONDS = 3;

    // Sizes in a result folder.
    private static final double BYTES_PER_ROW_AND_MEASURE = 5;
    private static final double STATE_PER_INPUT_BYTE = 0.3;

    @Override
    public AnalysisCache beforeAnalysis(
            Pipeline pipeline, SortedDocuments documents, Workload workload, AnalysisConfig config) {
        ReadFailures failures = new ReadFailures();
        Rdds.collect(documents.partitions().map(partition -> failures(partition, config)))
                .forEach(failures::addAll);
        failures.check(pipeline.reader().settings());
        InputSize size = InputSize.of(documents::count, documents.count());
        last.map(InputSize::of).filter(size::isComparable).ifPresent(before -> guards.checkMissing(before, size, 0));
        throw new StopRun(describe(pipeline, documents, workload));
    }

    private static String describe(Pipeline pipeline, SortedDocuments documents, Workload workload) {
        long count = documents.count();
        boolean tagged = pipeline.method().analysis().kinds().stream().anyMatch(TermKind::needsTagger);
        double coreSeconds = documents.bytes() / (tagged ? TAGGED_BYTES_PER_SECOND : UNTAGGED_BYTES_PER_SECOND)
                + workload.pairs()
                        * (SECONDS_PER_PAIR + SECONDS_PER_PAIR_AND_BYTE * documents.bytes() / Math.max(1, count))
                + workload.rows() / ROWS_PER_SECOND;
        EmbeddingBlend embedding = pipeline.method().embedding();
        if (embedding != null && embedding.model() != null) {
            coreSeconds += Math.min(documents.bytes(), EMBEDDED_BYTES_PER_TEXT * count) / EMBEDDED_BYTES_PER_SECOND;
        }
        int measures = pipeline.method().columns().size();
        double bytes =
                workload.rows() * BYTES_PER_ROW_AND_MEASURE * (1 + measures) + documents.bytes() * STATE_PER_INPUT_BYTE;
        int cores = pipeline.engine().cores();
        double seconds = START_SECONDS + coreSeconds / cores;
        return String.format(
                Locale.ROOT,
                """
                The job file, the input and the output are sound. Nothing was written.
                documents       %,d
                pairs           %,.0f
                estimated time  %s from scratch, on %d cores
                estimated size  %,.1f MB%s
                """,
                count,
                workload.pairs(),
                DurationFormatUtils.formatDurationWords((long) (1000 * seconds), true, true),
                cores,
                Math.max(0.1, bytes / 1e6),
                workload.rows() == 0 ? ", and the rows that reach the score" : "");
    }

    private static ReadFailures failures(List<Document> documents, AnalysisConfig config) {
        ReadFailures failures = new ReadFailures();
        for (Document document : documents) {
            Document.ExtractedText reading =
                    document.read(config.encoding(), config.analysis().markup());
            if (reading.status() == ReadStatus.UNREADABLE) {
                failures.add(document.info().location(), reading.reason());
            }
        }
        return failures;
    }
}
