package dev.docsim.corpus;

import dev.docsim.embedding.Embedding;
import dev.docsim.engine.Keys;
import dev.docsim.input.document.DecodingReport;
import dev.docsim.input.document.ReadFailures;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One partition of the corpus, in id order. A document's position is its place in it, from 0.
 *
 * @param index the partition's number
 * @param rows for each position, its row of the analyses, shared by documents with equal content
 * @param repeats the positions that repeat an earlier document, and so are left out of the statistics
 * @param analyzed how many documents were analyzed, as opposed to loaded from an earlier run
 * @param excerpts samples of a few analyzed texts, for the language check
 */
@SuppressWarnings("ArrayRecordComponent")
public record AnalyzedPart(
        int index,
        PackedInfos infos,
        PackedAnalyses analyses,
        int[] rows,
        BitSet repeats,
        long analyzed,
        ReadFailures failures,
        List<String> excerpts)
        implements Serializable {
    public int size() {
        return rows.length;
    }

    /** See {@link Keys}. */
    public long key(int position) {
        return Keys.of(index, position);
    }

    public ReadStatus status(int position) {
        return analyses.status(rows[position]);
    }

    public Digest text(int position) {
        return analyses.text(rows[position]);
    }

    public Analysis analysis(int position) {
        return analyses.get(rows[position]);
    }

    public DecodingReport decoding(int position) {
        return infos.decoding(position).plus(analyses.decoding(rows[position]));
    }

    public TermCounts termCounts(int position) {
        return analyses.termCounts(rows[position]);
    }

    public Embedding embedding(int position) {
        return analyses.embedding(rows[position]);
    }

    public CopyEvidence copyEvidence(int position) {
        return analyses.copyEvidence().get(rows[position]);
    }

    /** Two documents can be copies only if they agree in this: their stratum and their {@link CopyEvidence}. */
    public long getCopyBlockingKey(int position) {
        return infos.stratum(position) + analyses.copyEvidence().getBlockingKey(rows[position]);
    }

    /** The length of its {@link CopyEvidence#wordHashes}. */
    public int countEvidenceWords(int position) {
        return analyses.copyEvidence().countWords(rows[position]);
    }

    /** Whether it is a document with something to compare: a text, an embedding, attachments or a scan's bytes. */
    public boolean hasContent(int position) {
        int row = rows[position];
        return status(position) == ReadStatus.OK
                || (status(position) == ReadStatus.EMPTY
                        && (analyses.reason(row).equals(Analysis.NO_TERMS)
                                || analyses.copyEvidence().getBlockingKey(row) != 0));
    }

    /** The count of all its terms' occurrences. */
    public long length(int position) {
        return analyses.length(rows[position]);
    }

    /** The positions of one input's documents. */
    public IntStream documents(Side side) {
        return IntStream.range(0, size())
                .filter(position ->
                        infos.side(position) == side && status(position).isDocument());
    }

    /** The positions of all that this run has read. */
    public IntStream readPositions() {
        return IntStream.range(0, size()).filter(position -> infos.side(position) != Side.STORED);
    }

    /** The same without the repeats. */
    public IntStream distinctPositions() {
        return readPositions().filter(position -> !repeats.get(position));
    }

    AnalyzedPart with(PackedAnalyses others) {
        return new AnalyzedPart(index, infos, others, rows, repeats, analyzed, failures, excerpts);
    }

    AnalyzedPart withRepeats(BitSet others) {
        return new AnalyzedPart(index, infos, analyses, rows, others, analyzed, failures, excerpts);
    }
}
