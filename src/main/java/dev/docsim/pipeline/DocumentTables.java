package dev.docsim.pipeline;

import dev.docsim.Plural;
import dev.docsim.corpus.CorpusCounts;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.result.Column;
import dev.docsim.result.ResultTable;
import dev.docsim.result.RowSink;
import dev.docsim.text.Term;
import dev.docsim.vector.TermTable;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import dev.docsim.weight.WeightingScheme;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.api.java.JavaRDD;

/** The two tables that every result folder has beside the command's own. */
final class DocumentTables {
    private static final String ALL_ZERO = "all its weights are zero";

    private DocumentTables() {}

    record DocumentStatus(String id, String status, String reason) implements Serializable {}

    /** A row for every file or record that was found, even if it was ignored or unreadable. */
    static ResultTable documents(WeightedCorpus corpus) {
        CorpusCounts counts = corpus.counts();
        return new ResultTable(
                Column.concat(Column.texts("id", "status"), Column.integers("terms"), Column.texts("reason")),
                corpus.parts().map(part -> sink -> writeDocuments(part, sink)),
                Arrays.stream(ReadStatus.values()).mapToLong(counts::count).sum());
    }

    private static void writeDocuments(WeightedPart part, RowSink sink) {
        part.source().distinctPositions().forEach(position -> {
            DocumentStatus row = statusOf(part, position);
            sink.text(row.id());
            sink.text(row.status());
            sink.integer(part.source().length(position));
            sink.text(row.reason());
            sink.endRow();
        });
    }

    /** The first few rows whose status is not {@code ok}, with long texts cut short. */
    static List<DocumentStatus> skipped(WeightedCorpus corpus, int max) {
        if (corpus.undefined()
                        + corpus.counts().count(ReadStatus.IGNORED)
                        + corpus.counts().count(ReadStatus.UNREADABLE)
                == 0) {
            return List.of();
        }
        JavaRDD<List<DocumentStatus>> ofEachPart = corpus.parts()
                .map(part -> part.source()
                        .distinctPositions()
                        .filter(at -> part.source().status(at) != ReadStatus.OK || part.isUndefined(at))
                        .limit(max)
                        .mapToObj(at -> statusOf(part, at))
                        .map(row ->
                                new DocumentStatus(StringUtils.abbreviate(row.id(), 200), row.status(), row.reason()))
                        .toList());
        return Rdds.collectAll(ofEachPart).stream().limit(max).toList();
    }

    private static DocumentStatus statusOf(WeightedPart part, int position) {
        ReadStatus status = part.source().status(position);
        boolean unscored = status == ReadStatus.OK && part.isUndefined(position);
        String reason =
                status == ReadStatus.OK ? "" : part.source().analysis(position).reason();
        String decoding = part.source().decoding(position).describe();
        String reasons = Stream.of(unscored ? whyUnscored(part, position) : reason, decoding)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("; "));
        ReadStatus shown = unscored ? ReadStatus.EMPTY : status;
        return new DocumentStatus(part.infos().id(position), shown.toString(), reasons);
    }

    /** For the summary: why documents that have terms have no scores. */
    static List<String> explainUnscored(WeightedCorpus corpus, WeightingScheme weighting) {
        Map<String, Long> counts = new TreeMap<>();
        Rdds.collect(corpus.parts().map(DocumentTables::countUnscored))
                .forEach(ofPart -> ofPart.forEach((reason, count) -> counts.merge(reason, count, Long::sum)));
        String weightless = switch (weighting) {
            case TW_IDF -> "a term that follows no other term";
            case TERM_DEPTH -> "a term that every document has, or that is far more frequent than the others,";
            default -> "a term that every document has";
        };
        return counts.entrySet().stream()
                .map(count -> "No score for " + Plural.of(count.getValue(), "document") + ", since "
                        + (count.getValue() == 1 ? "" : "for each, ") + count.getKey() + "."
                        + (count.getKey().equals(ALL_ZERO)
                                ? " Under --weighting " + weighting + ", " + weightless
                                        + " weighs nothing; under log-tfidf, every term counts."
                                : ""))
                .toList();
    }

    private static Map<String, Long> countUnscored(WeightedPart part) {
        return part.source()
                .distinctPositions()
                .filter(at -> part.source().status(at) == ReadStatus.OK && part.isUndefined(at))
                .mapToObj(at -> whyUnscored(part, at))
                .collect(Collectors.groupingBy(reason -> reason, Collectors.counting()));
    }

    private static String whyUnscored(WeightedPart part, int position) {
        float[] weights = part.vector(position).values();
        if (weights.length == 0) {
            return part.source().length(position) == 0
                    ? "it has no terms"
                    : "none of its terms is in the vocabulary, which --min-df, --max-df or a stored run limits";
        }
        return weights[0] == 0 ? ALL_ZERO : "it has every term of the vocabulary, at equal weights";
    }

    /** The terms that pruning left, in no particular order. */
    static ResultTable vocabulary(WeightedCorpus corpus) {
        long min = corpus.method().minDf();
        long max = corpus.method().maxDocuments(corpus.model().size().documents());
        return new ResultTable(
                Column.concat(Column.texts("kind", "term"), Column.integers("df", "count")),
                corpus.vocabulary().all().map(table -> sink -> writeTerms(table.within(min, max), sink)),
                corpus.vocabulary().size());
    }

    private static void writeTerms(TermTable table, RowSink sink) {
        for (int term = 0; term < table.size(); term++) {
            String key = table.key(term);
            sink.text(Term.kind(key).toString());
            sink.text(Term.text(key));
            sink.integer(table.statistics(term).documents());
            sink.integer(table.statistics(term).count());
            sink.endRow();
        }
    }
}
