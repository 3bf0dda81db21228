package dev.docsim.pipeline;

import static java.util.Objects.requireNonNull;

import dev.docsim.Plural;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.corpus.CorpusCounts;
import dev.docsim.embedding.EmbeddingModel;
import dev.docsim.input.InputReader;
import dev.docsim.input.InputSummary;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SideOptions;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.method.MethodOptions;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.output.OutputOptions;
import dev.docsim.report.PageContent;
import dev.docsim.report.Report;
import dev.docsim.result.AdditionalFile;
import dev.docsim.result.Column;
import dev.docsim.result.Result;
import dev.docsim.result.ResultTable;
import dev.docsim.result.Rows;
import dev.docsim.text.TermKind;
import dev.docsim.vector.WeightedCorpus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** A builder for a command's {@link Result}: its table, answer, counts, notes and page. */
public final class ResultBuilder {
    /** With fewer terms in the average document, the texts are probably names. */
    private static final int MIN_AVERAGE_TERMS = 4;

    private static final int MAX_SKIPPED_SHOWN = 100;

    private final Pipeline pipeline;
    private final WeightedCorpus corpus;
    private final ResultTable table;
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final Set<Option<?>> used = new HashSet<>();
    private final Set<Option<?>> unused = new HashSet<>();
    private final Map<String, Supplier<?>> pageFacts = new HashMap<>();
    private String answer = "";
    private @Nullable Supplier<PageContent> page;
    private @Nullable AdditionalFile additionalFile;

    /** The counts, the report, {@code documents/} and {@code vocabulary/} all describe {@code corpus}. */
    public ResultBuilder(
            Pipeline pipeline, WeightedCorpus corpus, List<Column> columns, JavaRDD<Rows> rows, long size) {
        this(pipeline, corpus, new ResultTable(columns, rows, size));
    }

    public ResultBuilder(Pipeline pipeline, WeightedCorpus corpus, ResultTable table) {
        this.pipeline = pipeline;
        this.corpus = corpus;
        this.table = table;
        counts.put("documents", corpus.counts().documents());
        counts.put("analyzed", corpus.counts().analyzed());
        counts.put("empty", corpus.undefined());
        counts.put("ignored", corpus.counts().count(ReadStatus.IGNORED));
        counts.put("unreadable", corpus.counts().count(ReadStatus.UNREADABLE));
        counts.put("undecodable-bytes", corpus.counts().undecodableBytes());
        counts.put("vocabulary", corpus.vocabulary().size());
        counts.put("rows", table.size());
        if (corpus.counts().documents(Side.SECOND_TEXT) > 0) {
            counts.put("pairs", corpus.counts().documents(Side.SECOND_TEXT));
        }
        if (pipeline.model() != null) {
            counts.put("truncated", corpus.counts().truncated());
        }
    }

    /** Says what was found, in a sentence or two and as a page. The page is asked for only if a report is written. */
    public ResultBuilder answering(String sentence, Supplier<PageContent> content) {
        answer = sentence;
        page = content;
        return this;
    }

    /** Gives the report's scripts a further fact about the run. */
    public ResultBuilder withPageFact(String name, Supplier<?> fact) {
        pageFacts.put(name, fact);
        return this;
    }

    /** Adds counts to the manifest. */
    public ResultBuilder withCounts(Map<String, Long> extra) {
        counts.putAll(extra);
        return this;
    }

    /** Adds lines to the closing summary. */
    public ResultBuilder withNotes(List<String> lines) {
        notes.addAll(lines);
        return this;
    }

    /** Sets the file that is published together with the result. */
    public ResultBuilder withAdditionalFile(AdditionalFile file) {
        additionalFile = file;
        return this;
    }

    /** Declares method options that affected the table, even if its measures have no use for them. */
    public ResultBuilder using(Option<?>... options) {
        Collections.addAll(used, options);
        return this;
    }

    /** Declares options that did not affect the table, so that the summary can tell a user who gave one. */
    public ResultBuilder ignoring(Option<?>... options) {
        Collections.addAll(unused, options);
        return this;
    }

    public WeightedCorpus corpus() {
        return corpus;
    }

    public Result toResult(Command command) {
        List<String> lines = new ArrayList<>(corpus.corpus().input().notes());
        Stream.of(notesOnOptions(), notesOnCorpus(), notes).forEach(lines::addAll);
        Supplier<ResultTable> documents = () -> DocumentTables.documents(corpus);
        Supplier<ResultTable> vocabulary = () -> DocumentTables.vocabulary(corpus);
        Supplier<PageContent> content = requireNonNull(page, "the command has given no answer");
        Supplier<Report> report = () -> new Report(
                corpus,
                content.get(),
                pipeline.options().getOrNull(OutputOptions.REPORT),
                !pipeline.get(OutputOptions.NO_SNIPPETS));
        withPageFact("skipped", () -> DocumentTables.skipped(corpus, MAX_SKIPPED_SHOWN));
        withPageFact("given", () -> pipeline.options().given(command.options()).keySet());
        Supplier<Map<String, Object>> facts = () -> pageFacts.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, fact -> fact.getValue().get()));
        Map<String, String> options = pipeline.recordedOptions();
        return new Result(
                command.name(),
                new ResultTable(
                        table.columns().stream().map(this::withOrigin).toList(),
                        table.batches(),
                        table.size(),
                        table.nested()),
                documents,
                vocabulary,
                pipeline.hasReport() ? report : null,
                facts,
                options,
                pipeline.kernel(),
                counts,
                answer,
                lines,
                additionalFile);
    }

    /** Every command names its columns of ids and labels alike. */
    private Column withOrigin(Column column) {
        InputSummary input = corpus.corpus().input();
        String own = input.locations().getOrDefault(Side.INPUT, "");
        String searched = input.locations().getOrDefault(input.searched(), "");
        InputReader reader = input.searched() == Side.INPUT ? pipeline.reader() : pipeline.againstReader();
        KeptColumn.Origin origin =
                switch (column.origin() == null && column.type() == Column.Type.TEXT ? column.name() : "") {
                    case "id", "id_a", "id_b" ->
                        new KeptColumn.Origin(own, pipeline.reader().id());
                    case "neighbor", "match", "representative" -> new KeptColumn.Origin(searched, reader.id());
                    case "label" -> new KeptColumn.Origin(searched, reader.label());
                    default -> column.origin();
                };
        return new Column(column.name(), column.type(), column.content(), origin);
    }

    private List<String> notesOnOptions() {
        Options options = pipeline.options();
        Set<Option<?>> all = new HashSet<>(unused);
        all.addAll(corpus.method().unusedOptions(used));
        all.addAll(corpus.corpus().input().unusedOptions());
        if (!corpus.corpus().input().locations().containsKey(Side.CORPUS)) {
            Collections.addAll(all, SideOptions.AGAINST_ID_COLUMN, SideOptions.AGAINST_TEXT_COLUMN);
        }
        if (!OutputOptions.isFolder(options)) {
            all.add(OutputOptions.REPORT);
        }
        Set<String> ineffective = new TreeSet<>();
        all.stream().filter(options::isGiven).forEach(option -> ineffective.add(option.toString()));
        List<String> measures = corpus.method().measureNames();
        if (measures.size() > 1
                && options.isGiven(MethodOptions.MEASURE)
                && !unused.contains(MethodOptions.MEASURE)
                && !table.columns().containsAll(Column.scores(measures))) {
            ineffective.add("each --measure after the first");
        }
        String names = String.join(", ", ineffective);
        return names.isEmpty() ? List.of() : List.of("No effect on this result: " + names + ".");
    }

    private List<String> notesOnCorpus() {
        CorpusCounts found = corpus.counts();
        AnalyzerSettings analysis = corpus.method().analysis();
        List<String> lines = new ArrayList<>(found.notes(analysis.language()));
        EmbeddingModel model = pipeline.model();
        if (model != null && found.truncated() > 0) {
            lines.add(Plural.of(found.truncated(), "text") + " had more than the "
                    + model.settings().maxTokens()
                    + " tokens that the model reads. The embedding is that of a text's start.");
        }
        if (found.failures().count() > 0) {
            lines.add(found.failures().toString());
        }
        if (corpus.undefined() > found.count(ReadStatus.EMPTY)
                && !corpus.method().unusedOptions(used).contains(MethodOptions.WEIGHTING)) {
            lines.addAll(DocumentTables.explainUnscored(corpus, pipeline.get(MethodOptions.WEIGHTING)));
        }
        if (Collections.disjoint(analysis.kinds(), Set.of(TermKind.CHARS, TermKind.CODES))
                && found.documents(Side.SECOND_TEXT) == 0
                && corpus.method().needsTerms()
                && found.size().length() < MIN_AVERAGE_TERMS * found.documents()) {
            lines.add("The texts are very short. For names, try --preset names.");
        }
        return lines;
    }
}
