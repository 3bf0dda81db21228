package dev.docsim.pipeline;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Corpus;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Storage;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.input.table.ColumnSelection;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.method.Method;
import dev.docsim.method.MethodOptions;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.output.StoredResult;
import dev.docsim.state.StoredCorpus;
import dev.docsim.vector.WeightedCorpus;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.api.java.JavaRDD;

/**
 * A job's run that {@code --against} names, opened for comparing new documents with its own.
 *
 * @param pipeline has the run's method
 * @param location as the user wrote it
 * @param keptColumns the stored columns that {@link #weighWith} gives the run's documents
 */
public record StoredRun(
        Pipeline pipeline, String location, StoredResult result, StoredCorpus stored, List<String> keptColumns) {
    /** Whether {@code --against} names a job's output or one of its runs, and not documents. */
    public static boolean isAt(Pipeline pipeline, String location) {
        return pipeline.time("read", () -> StoredResult.isAt(pipeline.engine().storage(), location));
    }

    /** Refuses a method option of the {@code caller} that differs from the run's, and a column that the run lacks. */
    public static StoredRun open(Pipeline caller, String location, List<String> keptColumns) {
        StoredResult result =
                caller.time("read", () -> StoredResult.open(caller.engine().storage(), location));
        StoredCorpus stored = caller.time(
                "read", () -> StoredCorpus.open(result, Runtime.getRuntime().maxMemory() / 2));
        Map<String, String> methodOptions = StoredCorpus.methodOptions(result.manifest());
        // The job's strata hold for a search too, or it could find what the job keeps apart.
        Optional.ofNullable(result.manifest().options().get(SideOptions.SAME.name()))
                .ifPresent(same -> methodOptions.put(SideOptions.SAME.name(), same));
        // The model's folder may have moved, and the queries' vectors may be in another column.
        methodOptions.replaceAll((name, value) -> caller.options()
                .given(List.of(MethodOptions.MODEL, MethodOptions.EMBEDDING_COLUMN))
                .getOrDefault(name, value));
        checkMethod(caller.options(), methodOptions, stored.statistics().method(), Storage.display(result.folder()));
        keptColumns.forEach(column -> cellOf(column, stored, result));

        Options options = caller.options().withPreset(methodOptions);
        Pipeline pipeline = caller.with(options, stored.statistics().method().withEmbeddingOf(options));
        pipeline.dependOnMoreThanInput();
        return new StoredRun(pipeline, location, result, stored, keptColumns);
    }

    /** Weighs the queries, and the run's documents as {@link Side#STORED}, under the run's statistics. */
    public WeightedCorpus weighWith(Corpus queries) {
        pipeline.checkHasTerms(queries);
        StoredCorpus.Parts parts = stored.parts();
        int[] cells = keptColumns.stream()
                .mapToInt(column -> cellOf(column, stored, result))
                .toArray();
        int first = queries.parts().getNumPartitions();
        JavaRDD<AnalyzedPart> searched = Rdds.distribute(
                        pipeline.engine().spark(),
                        IntStream.range(0, parts.count()).boxed().toList())
                .map(partition -> parts.read(partition, first + partition, cells));
        List<KeptColumn> columns = IntStream.range(0, cells.length)
                .mapToObj(i -> new KeptColumn(
                        keptColumns.get(i), stored.columns().get(cells[i]).type()))
                .toList();
        Corpus both = pipeline.time("read", () -> queries.withStored(searched, location, columns));
        return WeightedCorpus.of(pipeline.engine(), both, stored.statistics());
    }

    /** The lines for the summary of a search, given the corpus that {@link #weighWith} returned. */
    public List<String> describeSearch(WeightedCorpus corpus) {
        String searched = "Searched " + Plural.of(corpus.counts().documents(Side.STORED), "document") + " of "
                + Storage.display(result.folder()) + ", with that run's method and statistics.";
        return ListUtils.union(List.of(searched), stored.notes());
    }

    private static void checkMethod(Options options, Map<String, String> stored, Method method, String run) {
        List<Option<?>> fixed = ListUtils.union(MethodOptions.ALL, List.of(SideOptions.SAME));
        Options ofRun = Options.of(fixed, stored);
        for (Option<?> option : fixed) {
            if (options.isGiven(option) && !Objects.equals(options.getOrNull(option), ofRun.getOrNull(option))) {
                throw new UserError(option + " differs from the method of " + run + ", which a search of it must use. "
                        + "Leave it out, or name the corpus itself as --against.");
            }
        }
        if (method.needsOccurrences()) {
            throw new UserError(run
                    + " has --word-similarity pmi, whose counts are not stored. Name the corpus itself as --against.");
        }
    }

    private static int cellOf(String column, StoredCorpus stored, StoredResult result) {
        int cell = ColumnSelection.indexOf(
                stored.columns().stream().map(KeptColumn::name).toList(), column);
        if (cell < 0) {
            throw new UserError(Storage.display(result.folder()) + " has not kept the column '" + column
                    + "'. Add it to the job's keep-columns, and run the job again.");
        }
        return cell;
    }
}
