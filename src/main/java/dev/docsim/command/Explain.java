package dev.docsim.command;

import static dev.docsim.option.Option.Trait.POSITIONAL;
import static dev.docsim.option.OptionGroup.COMMAND;

import dev.docsim.UserError;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.Rdds;
import dev.docsim.input.document.Document;
import dev.docsim.input.file.InputOptions;
import dev.docsim.input.file.Side;
import dev.docsim.meaning.Aggregate;
import dev.docsim.measure.Contribution;
import dev.docsim.measure.Scores;
import dev.docsim.measure.Scoring;
import dev.docsim.method.PairScorer;
import dev.docsim.method.Presets;
import dev.docsim.option.Option;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import dev.docsim.output.OutputOptions;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.Workload;
import dev.docsim.report.Entry;
import dev.docsim.report.Links;
import dev.docsim.report.PageContent;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import dev.docsim.text.TermKind;
import dev.docsim.vector.Explanation;
import dev.docsim.vector.PartScorer;
import dev.docsim.vector.WeightedCorpus;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.api.java.JavaRDD;

/** Splits one pair's score under the first measure into the contributions of its terms. */
public final class Explain extends Command {
    public static final Option<String> INPUT = CommandOptions.INPUT;

    public static final Option<String> ID_A =
            Option.of(COMMAND, "id-a", ValueType.TEXT, POSITIONAL).help("ID_A", "One document's id.");

    public static final Option<String> ID_B =
            Option.of(COMMAND, "id-b", ValueType.TEXT, POSITIONAL).help("ID_B", "The other document's id.");

    private static final int MAX_SHOWN = 1000;

    public Explain() {
        super("explain", "Why a pair scores as it does: each term's contribution.");
    }

    @Override
    public Options configure(Options given) {
        if (given.get(ID_A).equals(given.get(ID_B))) {
            throw new UserError("Both ids are '" + given.get(ID_A)
                    + "', and a document scores 1 with itself. Name two documents, or see its terms with vectors.");
        }
        return Presets.forPairs(given, "documents");
    }

    @Override
    public ResultBuilder run(Pipeline pipeline) {
        SortedDocuments documents = pipeline.readInput();
        // The analysis frees the texts, and passages need the order of their words.
        Map<String, List<String>> texts =
                pipeline.method().analysis().kinds().stream().anyMatch(TermKind::isShingles)
                        ? texts(pipeline, documents)
                        : Map.of();
        WeightedCorpus corpus = pipeline.weigh(pipeline.analyze(documents, Workload.FEW_ROWS));
        PairScorer scorer = corpus.model().scorer();
        PartScorer.DetachedText a = find(corpus, pipeline.get(ID_A), scorer);
        PartScorer.DetachedText b = find(corpus, pipeline.get(ID_B), scorer);

        Scoring first = corpus.method().columns().get(0);
        List<Contribution> contributions = first instanceof Aggregate aggregate
                ? scorer.explain(aggregate, a, b)
                : withPassages(
                        Explanation.of(corpus.model(), corpus.space().ranking(), a.vector(), b.vector()),
                        texts,
                        pipeline);
        Rows rows = sink -> contributions.forEach(each -> {
            sink.text(each.kind());
            sink.text(each.term());
            sink.number(each.contribution());
            sink.endRow();
        });
        List<Column> columns =
                Column.concat(Column.texts("kind", "term"), List.of(new Column("contribution", Column.Type.NUMBER)));
        JavaRDD<Rows> batch = Rdds.distribute(pipeline.engine().spark(), List.of(rows));
        CharSequence total = Scores.append(new StringBuilder(), score(a, b, scorer));
        return new ResultBuilder(pipeline, corpus, columns, batch, contributions.size())
                .ignoring(InputOptions.KEEP_COLUMNS)
                .withNotes(Presets.notes(pipeline.options()))
                .answering(
                        "The contributions add up to the " + first.label() + " of " + total + ".",
                        () -> page(pipeline, corpus, contributions));
    }

    private static PageContent page(Pipeline pipeline, WeightedCorpus corpus, List<Contribution> contributions) {
        List<String> ids = List.of(pipeline.get(ID_A), pipeline.get(ID_B));
        boolean showsText = !pipeline.get(OutputOptions.NO_SNIPPETS);
        List<Contribution> shown = contributions.stream()
                .sorted(Comparator.comparingDouble(each -> -Math.abs(each.contribution())))
                .limit(MAX_SHOWN)
                .map(each -> showsText ? each : new Contribution(each.kind(), "", each.contribution()))
                .toList();
        JavaRDD<List<Entry>> entries = corpus.corpus()
                .parts()
                .map(part -> part.documents(Side.INPUT)
                        .filter(at -> ids.contains(part.infos().id(at)))
                        .mapToObj(at -> Entry.of(at, Links.NONE))
                        .toList());
        return new PageContent("explain", entries, Map.of("ids", ids, "contributions", shown));
    }

    /** The two documents' texts, by id. */
    private static Map<String, List<String>> texts(Pipeline pipeline, SortedDocuments documents) {
        Set<String> ids = Set.of(pipeline.get(ID_A), pipeline.get(ID_B));
        AnalyzerSettings settings = pipeline.method().analysis();
        Map<String, List<String>> texts = new HashMap<>();
        Rdds.collectAll(documents
                        .input()
                        .batches()
                        .map(batch -> batch.stream()
                                .filter(document -> ids.contains(document.info().id()))
                                .toList()))
                .forEach(document -> texts.put(
                        document.info().id(),
                        document.form() == Document.Form.WEIGHTED_TEXT
                                ? document.weightedTexts(settings).stream()
                                        .map(Document.WeightedText::text)
                                        .toList()
                                : List.of(document.read(
                                                pipeline.reader().settings().encoding(), settings)
                                        .text())));
        return texts;
    }

    private static List<Contribution> withPassages(
            List<Contribution> contributions, Map<String, List<String>> texts, Pipeline pipeline) {
        List<String> a = texts.get(pipeline.get(ID_A));
        List<String> b = texts.get(pipeline.get(ID_B));
        return a == null || b == null
                ? contributions
                : new SharedPassages(a, b, pipeline.method().analysis()).merge(contributions);
    }

    private static PartScorer.DetachedText find(WeightedCorpus corpus, String id, PairScorer scorer) {
        WeightedCorpus.Model model = corpus.model();
        List<PartScorer.DetachedText> found = Rdds.collectAll(corpus.parts()
                .map(part -> part.source()
                        .documents(Side.INPUT)
                        .filter(position -> part.infos().id(position).equals(id))
                        .mapToObj(new PartScorer(part, model)::copy)
                        .toList()));
        if (found.isEmpty()) {
            throw new UserError(corpus.corpus().input().locations().get(Side.INPUT) + " has no document with the id '"
                    + id + "'. In a folder, an id is the path below it.");
        }
        if (score(found.get(0), found.get(0), scorer) == Scores.UNDEFINED) {
            throw new UserError("'" + id + "' has no scores to explain: it has no terms, or its weights do not vary. "
                    + "Try --stop-words none, or another --weighting.");
        }
        return found.get(0);
    }

    private static int score(PartScorer.DetachedText a, PartScorer.DetachedText b, PairScorer scorer) {
        return scorer.scores(List.of(a, b), List.of(new PairScorer.Pair(0, 1)))[0][0];
    }
}
