package dev.docsim.corpus;

import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.embedding.EmbeddingModel;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.input.InputSummary;
import dev.docsim.input.document.Document;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.KeptColumn;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** The analyzed documents, one part in each partition. Later stages start from here, so each text is analyzed once. */
public record Corpus(JavaRDD<AnalyzedPart> parts, CorpusCounts counts, InputSummary input) {
    /**
     * Analyzes what the cache lacks. If the cache turns out to be damaged, it starts again without it. The {@code
     * model} is the one that the config names, if any.
     */
    public static Corpus analyze(
            SortedDocuments sorted,
            AnalysisConfig config,
            @Nullable BroadcastValue<EmbeddingModel> model,
            @Nullable AnalysisCache cache) {
        if (cache != null && cache.partitions() > 0) {
            try {
                JavaRDD<List<Document>> batches =
                        CacheLookup.withReferences(sorted.input().batches(), sorted.order(), cache);
                return analyze(sorted, sorted.order().apply(batches), config, model, cache);
            } catch (Exception e) {
                // Spark wraps what a task throws, in a checked exception that it does not declare.
                if (ExceptionUtils.indexOfType(e, CacheReference.DanglingException.class) < 0) {
                    throw e;
                }
            }
        }
        return analyze(sorted, sorted.partitions(), config, model, null);
    }

    private static Corpus analyze(
            SortedDocuments sorted,
            JavaRDD<List<Document>> partitions,
            AnalysisConfig config,
            @Nullable BroadcastValue<EmbeddingModel> model,
            @Nullable AnalysisCache cache) {
        boolean sharedIds = sorted.input().summary().sharedIds();
        JavaRDD<AnalyzedPart> parts = partitions.mapPartitionsWithIndex(
                (partition, only) -> Iterators.map(
                        only,
                        documents -> new PartAnalyzer(config, sharedIds, model).analyze(partition, documents, cache)),
                false);
        Corpus corpus = of(Rdds.cached(parts), sorted.input().summary());
        sorted.input().release().run();
        return corpus;
    }

    /** Counts parts that are cached, or cheap to derive from a cache. */
    static Corpus of(JavaRDD<AnalyzedPart> parts, InputSummary input) {
        CorpusCounts counts = new CorpusCounts();
        Rdds.collect(parts.map(CorpusCounts::of)).forEach(counts::add);
        return new Corpus(parts, counts, input);
    }

    /** With a stored run's parts, whose indices must follow those of this corpus. */
    public Corpus withStored(JavaRDD<AnalyzedPart> stored, String location, List<KeptColumn> kept) {
        return of(parts.union(Rdds.cached(stored)), input.with(Side.STORED, location, kept));
    }

    /** The corpus as a narrower analysis would have given it: some of its kinds, with or without its stop words. */
    public Corpus filtered(AnalyzerSettings narrower) {
        JavaRDD<AnalyzedPart> filtered =
                parts.map(part -> part.with(new AnalysisFilter(part.analyses(), narrower).apply()));
        return of(Rdds.cached(filtered), input);
    }
}
