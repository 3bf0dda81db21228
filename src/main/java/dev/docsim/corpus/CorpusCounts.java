package dev.docsim.corpus;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.analyzer.LanguageCheck;
import dev.docsim.input.document.ReadFailures;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import dev.docsim.text.Language;
import dev.docsim.weight.CorpusSize;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A corpus's totals. They are counted from the data, since an accumulator would count a retried task twice. */
@SuppressWarnings("EnumOrdinal")
public final class CorpusCounts implements Serializable {
    private final long[] byStatus = new long[ReadStatus.values().length];
    private final long[] documentsBySide = new long[Side.values().length];
    private final ReadFailures failures = new ReadFailures();
    private final Map<String, Long> filesByGuessedEncoding = new TreeMap<>();
    private final List<String> excerpts = new ArrayList<>();
    private long undecodableBytes;
    private long length;
    private long withTerms;
    private long truncated;

    /** For each size that an embedding has, one document with it. */
    private final TreeMap<Integer, String> embeddingSizes = new TreeMap<>();

    private long analyzed;
    private boolean columnWeights;
    private boolean copyEvidence;

    static CorpusCounts of(AnalyzedPart part) {
        CorpusCounts counts = new CorpusCounts();
        PackedEmbeddings embeddings = part.analyses().embeddings();
        counts.analyzed = part.analyzed();
        counts.columnWeights = part.analyses().hasColumnWeights();
        counts.copyEvidence = part.analyses().copyEvidence().blockingKeys().length > 0;
        counts.failures.addAll(part.failures());
        Arrays.setAll(
                counts.documentsBySide,
                side -> part.documents(Side.values()[side]).count());
        part.distinctPositions().forEach(position -> {
            counts.byStatus[part.status(position).ordinal()]++;
            long length = part.length(position);
            counts.length += length;
            counts.withTerms += length > 0 ? 1 : 0;
            counts.truncated += embeddings.truncated().get(part.rows()[position]) ? 1 : 0;
        });
        IntStream.range(0, part.size())
                .filter(position -> embeddings.size(part.rows()[position]) > 0)
                .forEach(position -> counts.embeddingSizes.computeIfAbsent(
                        embeddings.size(part.rows()[position]),
                        size -> part.infos().id(position)));
        part.readPositions().mapToObj(part::decoding).forEach(decoding -> {
            counts.undecodableBytes += decoding.undecodable();
            if (!decoding.guessedEncoding().isEmpty()) {
                counts.filesByGuessedEncoding.merge(decoding.guessedEncoding(), 1L, Long::sum);
            }
        });
        counts.excerpts.addAll(part.excerpts());
        return counts;
    }

    void add(CorpusCounts other) {
        Arrays.setAll(byStatus, i -> byStatus[i] + other.byStatus[i]);
        Arrays.setAll(documentsBySide, i -> documentsBySide[i] + other.documentsBySide[i]);
        failures.addAll(other.failures);
        other.filesByGuessedEncoding.forEach(
                (encoding, files) -> filesByGuessedEncoding.merge(encoding, files, Long::sum));
        undecodableBytes += other.undecodableBytes;
        excerpts.addAll(other.excerpts);
        length += other.length;
        withTerms += other.withTerms;
        truncated += other.truncated;
        other.embeddingSizes.forEach(embeddingSizes::putIfAbsent);
        analyzed += other.analyzed;
        columnWeights |= other.columnWeights;
        copyEvidence |= other.copyEvidence;
    }

    public long count(ReadStatus status) {
        return byStatus[status.ordinal()];
    }

    /** With or without terms. */
    public long documents() {
        return count(ReadStatus.OK) + count(ReadStatus.EMPTY);
    }

    public long documents(Side side) {
        return documentsBySide[side.ordinal()];
    }

    /** Whether some document has {@link CopyEvidence}, as a scan does. */
    public boolean hasCopyEvidence() {
        return copyEvidence;
    }

    public boolean hasColumnWeights() {
        return columnWeights;
    }

    /** How many texts were longer than the model reads. */
    public long truncated() {
        return truncated;
    }

    /** 0 if no document has an embedding. Refuses two inputs whose embeddings differ in size. */
    public int embeddingSize() {
        if (embeddingSizes.size() > 1) {
            throw new UserError(embeddingSizes.entrySet().stream()
                    .map(size -> "'" + size.getValue() + "' has " + Plural.of(size.getKey(), "number"))
                    .collect(Collectors.joining(
                            " and ",
                            "The embeddings of the two inputs differ in size: ",
                            ". Make them all with one model.")));
        }
        return embeddingSizes.isEmpty() ? 0 : embeddingSizes.firstKey();
    }

    public long analyzed() {
        return analyzed;
    }

    public long undecodableBytes() {
        return undecodableBytes;
    }

    /** For the summary: what was guessed or replaced in reading the texts, and whether they are in another language. */
    public List<String> notes(Language language) {
        List<String> notes = new ArrayList<>();
        if (!filesByGuessedEncoding.isEmpty()) {
            String guesses = filesByGuessedEncoding.entrySet().stream()
                    .map(guess -> guess.getKey() + " for " + Plural.of(guess.getValue(), "file"))
                    .collect(Collectors.joining(", "));
            notes.add("Guessed the encoding: " + guesses + ". If that is wrong, add --encoding.");
        }
        if (undecodableBytes > 0) {
            notes.add(Plural.of(undecodableBytes, "undecodable byte")
                    + " became U+FFFD. A result folder's documents/ says where.");
        }
        LanguageCheck.advise(excerpts, language).ifPresent(notes::add);
        return notes;
    }

    public ReadFailures failures() {
        return failures;
    }

    public CorpusSize size() {
        return new CorpusSize(withTerms, length);
    }
}
