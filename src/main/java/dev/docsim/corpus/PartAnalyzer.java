package dev.docsim.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.docsim.analyzer.Analyzer;
import dev.docsim.embedding.Embedding;
import dev.docsim.embedding.EmbeddingModel;
import dev.docsim.embedding.SentenceEncoder;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.input.document.Document;
import dev.docsim.input.document.DocumentInfo;
import dev.docsim.input.document.ReadFailures;
import dev.docsim.input.file.ReadStatus;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Analyzes each distinct content of a sorted partition once, unless the cache has it. Not thread-safe. */
final class PartAnalyzer {
    private static final int SNIPPET_LENGTH = 240;

    /** The excerpts show which language the corpus is in. */
    private static final int EXCERPTS_PER_PARTITION = 16;

    private static final int EXCERPT_LENGTH = 400;

    private final List<String> excerpts = new ArrayList<>();
    private int excerptStride = 1;
    private final AnalysisConfig config;
    private final boolean sharedIds;
    private final @Nullable BroadcastValue<EmbeddingModel> model;
    private final Analyzer analyzer;
    private final TermCounter counter;
    private final CopyEvidence.Extractor evidenceExtractor;
    private final List<Analysis> analyses = new ArrayList<>();
    private final Object2IntOpenHashMap<Digest> rowsByContent = new Object2IntOpenHashMap<>();

    PartAnalyzer(AnalysisConfig config, boolean sharedIds, @Nullable BroadcastValue<EmbeddingModel> model) {
        this.model = model;
        this.config = config;
        this.sharedIds = sharedIds;
        this.analyzer = new Analyzer(config.analysis());
        this.counter = new TermCounter(config.degrees(), config.stopped());
        this.evidenceExtractor = new CopyEvidence.Extractor(config);
    }

    /** Without a cache, no document may be a {@link CacheReference}. */
    AnalyzedPart analyze(int partition, List<Document> documents, @Nullable AnalysisCache cache) {
        Map<Integer, Set<Digest>> wanted = new TreeMap<>();
        documents.stream()
                .filter(document -> document.form() == Document.Form.CACHED)
                .map(CacheReference::in)
                .forEach(reference -> wanted.computeIfAbsent(reference.partition(), first -> new HashSet<>())
                        .add(reference.content()));
        wanted.forEach((stored, contents) -> {
            contents.removeIf(rowsByContent::containsKey);
            if (!contents.isEmpty()) {
                requireNonNull(cache).analyses(stored).ifPresent(found -> reuseStored(found, contents));
            }
            if (!contents.isEmpty()) {
                throw new CacheReference.DanglingException(stored);
            }
        });
        int loaded = analyses.size();
        excerptStride = 1 + documents.size() / EXCERPTS_PER_PARTITION;
        int[] rows = new int[documents.size()];
        Arrays.setAll(rows, position -> row(documents.get(position)));
        return toPart(partition, documents.stream().map(Document::info).toList(), rows, loaded);
    }

    /** Takes over the stored documents that are wanted, renumbering their terms for this partition's dictionary. */
    private void reuseStored(PackedAnalyses stored, Set<Digest> wanted) {
        int[] numbers = new int[stored.dictionary().size()];
        Arrays.fill(numbers, -1);
        for (int row = 0; row < stored.size(); row++) {
            if (wanted.remove(stored.content(row))) {
                Analysis analysis = stored.get(row);
                int[] terms = analysis.termCounts().terms();
                for (int i = 0; i < terms.length; i++) {
                    if (numbers[terms[i]] < 0) {
                        String key = stored.dictionary().get(terms[i]);
                        numbers[terms[i]] = counter.number(key);
                    }
                    terms[i] = numbers[terms[i]];
                }
                rowsByContent.put(analysis.content(), analyses.size());
                analyses.add(analysis);
            }
        }
    }

    private int row(Document document) {
        if (document.form() == Document.Form.CACHED) {
            return rowsByContent.getInt(CacheReference.in(document).content());
        }
        Digest bytes = Digest.of(document.content());
        Digest content = bytes.forContentOf(document);
        return rowsByContent.computeIfAbsent(content, unknown -> {
            Document.ExtractedText reading = document.read(config.encoding(), config.analysis());
            List<Document.WeightedText> columns =
                    reading.status() == ReadStatus.OK ? document.weightedTexts(config.analysis()) : List.of();
            // Equal texts must have equal vectors, so the digest covers the columns' bounds and weights.
            byte[] text = (columns.isEmpty() ? reading.text() : serializeColumns(columns)).getBytes(UTF_8);
            Digest ofText = Arrays.equals(text, document.content()) ? bytes : Digest.of(text);
            CopyEvidence evidence = evidenceExtractor.extract(document.form(), bytes, reading);
            analyses.add(analyze(
                    content, ofText.withVectorOf(document), reading, columns, embed(document, reading), evidence));
            return analyses.size() - 1;
        });
    }

    /** The digest of this string is stored, and the next run compares it. So its format must not change. */
    private static String serializeColumns(List<Document.WeightedText> columns) {
        return columns.stream()
                .map(column -> "WeightedText[weight=" + column.weight() + ", text=" + column.text() + "]")
                .collect(Collectors.joining(", ", "[", "]"));
    }

    private Embedding embed(Document document, Document.ExtractedText reading) {
        if (document.embedding() == null || config.embeddings().isEmpty()) {
            return Embedding.NONE;
        }
        if (model == null) {
            return Embedding.of(document.embedding());
        }
        return reading.isBlank()
                ? Embedding.NONE
                : SentenceEncoder.of(model.get()).embed(reading.text());
    }

    private Analysis analyze(
            Digest content,
            Digest text,
            Document.ExtractedText reading,
            List<Document.WeightedText> columns,
            Embedding embedding,
            CopyEvidence evidence) {
        if (reading.status() != ReadStatus.OK) {
            return new Analysis(
                    content,
                    text,
                    0,
                    reading.status(),
                    reading.reason(),
                    "",
                    reading.decoding(),
                    TermCounts.EMPTY,
                    Embedding.NONE,
                    evidence);
        }
        if (analyses.size() % excerptStride == 0) {
            // From the middle, since a text often starts with headers.
            excerpts.add(
                    StringUtils.mid(reading.text(), (reading.text().length() - EXCERPT_LENGTH) / 2, EXCERPT_LENGTH));
        }
        if (columns.isEmpty()) {
            analyzer.analyze(reading.text(), counter);
        }
        for (Document.WeightedText column : columns) {
            analyzer.analyze(column.text(), counter);
            counter.endColumn(column.weight());
        }
        TermCounts termCounts = counter.takeCounts();
        String snippet =
                config.snippets() ? StringUtils.abbreviate(reading.text().stripLeading(), "…", SNIPPET_LENGTH) : "";
        int characters = reading.text().codePointCount(0, reading.text().length());
        ReadStatus status = termCounts.isEmpty() && embedding.isEmpty() ? ReadStatus.EMPTY : ReadStatus.OK;
        String whyEmpty = reading.isBlank() ? Analysis.NO_TEXT : Analysis.NO_TERMS;
        return new Analysis(
                content,
                text,
                characters,
                status,
                status == ReadStatus.OK ? "" : whyEmpty,
                snippet,
                reading.decoding(),
                termCounts,
                embedding,
                evidence);
    }

    private AnalyzedPart toPart(int partition, List<DocumentInfo> infos, int[] rows, int loaded) {
        BitSet repeats = new BitSet();
        ReadFailures failures = new ReadFailures();
        long analyzed = 0;
        for (int position = 0; position < rows.length; position++) {
            Analysis analysis = analyses.get(rows[position]);
            if (analysis.status() == ReadStatus.UNREADABLE) {
                failures.add(infos.get(position).location(), analysis.reason());
            } else if (sharedIds
                    && position > 0
                    && infos.get(position - 1).id().equals(infos.get(position).id())
                    && analyses.get(rows[position - 1]).isSameText(analysis)) {
                repeats.set(position);
            } else if (analysis.status().isDocument() && rows[position] >= loaded) {
                analyzed++;
            }
        }
        PackedAnalyses packed = new PackedAnalyses(counter.dictionary(), analyses);
        return new AnalyzedPart(partition, new PackedInfos(infos), packed, rows, repeats, analyzed, failures, excerpts);
    }
}
