package dev.docsim.corpus;

import dev.docsim.embedding.Embedding;
import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import dev.docsim.engine.PackedStrings;
import dev.docsim.input.document.DecodingReport;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.text.Term;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * The analyses of a partition's distinct contents, in a few arrays: cheap to cache, to ship and to store. Immutable.
 */
public final class PackedAnalyses implements Serializable {
    /** The order in which statuses are stored. */
    private static final List<ReadStatus> STATUSES =
            List.of(ReadStatus.OK, ReadStatus.EMPTY, ReadStatus.IGNORED, ReadStatus.UNREADABLE);

    private final PackedStrings dictionary;

    /** Four for each row: its content's digest and its text's. */
    private final long[] digests;

    private final byte[] statuses;
    private final PackedStrings reasons;
    private final PackedStrings snippets;
    private final PackedStrings decodings;
    private final int[] starts;
    private final int[] terms;
    private final int[] counts;
    private final int[] degrees;
    private final int[] characters;
    private final int[] hashStarts;
    private final long[] hashes;
    private final int[] columnStarts;
    private final int[] byColumn;
    private final PackedEmbeddings embeddings;
    private final PackedCopyEvidence copyEvidence;

    /** Packs analyses whose terms are indices into this dictionary of {@link Term} keys. */
    public PackedAnalyses(PackedStrings dictionary, List<Analysis> analyses) {
        this.dictionary = dictionary;
        digests = new long[4 * analyses.size()];
        statuses = new byte[analyses.size()];
        reasons = PackedStrings.of(analyses.stream().map(Analysis::reason).toList());
        snippets = PackedStrings.of(analyses.stream().map(Analysis::snippet).toList());
        decodings = PackedStrings.of(
                analyses.stream().map(analysis -> analysis.decoding().pack()).toList());
        starts = new int[analyses.size() + 1];
        characters = analyses.stream().mapToInt(Analysis::characters).toArray();
        embeddings =
                PackedEmbeddings.of(analyses.stream().map(Analysis::embedding).toList());
        copyEvidence = PackedCopyEvidence.of(
                analyses.stream().map(Analysis::copyEvidence).toList());
        hashStarts = new int[starts.length];
        columnStarts = new int[starts.length];
        IntArrayList packedColumns = new IntArrayList();
        boolean hasDegrees = false;
        for (int row = 0; row < analyses.size(); row++) {
            TermCounts termCounts = analyses.get(row).termCounts();
            starts[row + 1] = Math.addExact(starts[row], termCounts.size());
            hashStarts[row + 1] = Math.addExact(hashStarts[row], termCounts.hashes().length);
            packedColumns.addElements(
                    packedColumns.size(), termCounts.byColumn().pack());
            columnStarts[row + 1] = packedColumns.size();
            hasDegrees |= termCounts.degrees().length > 0;
        }
        terms = new int[starts[analyses.size()]];
        counts = new int[terms.length];
        byColumn = packedColumns.toIntArray();
        hashes = new long[hashStarts[analyses.size()]];
        degrees = new int[hasDegrees ? terms.length : 0];
        for (int row = 0; row < analyses.size(); row++) {
            pack(row, analyses.get(row));
        }
    }

    /** Reads what {@link #write} wrote. */
    public PackedAnalyses(ArrayReader in) {
        dictionary = PackedStrings.read(in);
        digests = in.longs();
        statuses = in.bytes();
        reasons = PackedStrings.read(in);
        snippets = PackedStrings.read(in);
        decodings = PackedStrings.read(in);
        starts = in.ints();
        terms = in.ints();
        counts = in.ints();
        degrees = in.ints();
        characters = in.ints();
        hashStarts = in.ints();
        columnStarts = in.ints();
        byColumn = in.ints();
        hashes = in.longs();
        embeddings = PackedEmbeddings.read(in);
        copyEvidence = PackedCopyEvidence.read(in);
    }

    public void write(ArrayWriter out) throws IOException {
        dictionary.write(out);
        out.write(digests);
        out.write(statuses);
        reasons.write(out);
        snippets.write(out);
        decodings.write(out);
        for (int[] values : List.of(starts, terms, counts, degrees, characters, hashStarts, columnStarts, byColumn)) {
            out.write(values);
        }
        out.write(hashes);
        embeddings.write(out);
        copyEvidence.write(out);
    }

    private void pack(int row, Analysis analysis) {
        digests[4 * row] = analysis.content().high();
        digests[4 * row + 1] = analysis.content().low();
        digests[4 * row + 2] = analysis.text().high();
        digests[4 * row + 3] = analysis.text().low();
        statuses[row] = (byte) STATUSES.indexOf(analysis.status());
        TermCounts termCounts = analysis.termCounts();
        System.arraycopy(termCounts.terms(), 0, terms, starts[row], termCounts.size());
        System.arraycopy(termCounts.counts(), 0, counts, starts[row], termCounts.size());
        System.arraycopy(termCounts.hashes(), 0, hashes, hashStarts[row], termCounts.hashes().length);
        if (degrees.length > 0) {
            System.arraycopy(termCounts.degrees(), 0, degrees, starts[row], termCounts.size());
        }
    }

    public PackedStrings dictionary() {
        return dictionary;
    }

    public int size() {
        return statuses.length;
    }

    /** The sum over all rows of their numbers of distinct terms. */
    public int entries() {
        return terms.length;
    }

    /** A copy, which the caller may change. */
    public Analysis get(int row) {
        String snippet = snippets.get(row);
        return new Analysis(
                content(row),
                text(row),
                characters(row),
                status(row),
                reasons.get(row),
                snippet,
                decoding(row),
                termCounts(row),
                embedding(row),
                copyEvidence.get(row));
    }

    PackedCopyEvidence copyEvidence() {
        return copyEvidence;
    }

    String reason(int row) {
        return reasons.get(row);
    }

    public Embedding embedding(int row) {
        return embeddings.get(row);
    }

    PackedEmbeddings embeddings() {
        return embeddings;
    }

    DecodingReport decoding(int row) {
        return DecodingReport.unpack(decodings.get(row));
    }

    public String snippet(int row) {
        return snippets.get(row);
    }

    public Digest content(int row) {
        return new Digest(digests[4 * row], digests[4 * row + 1]);
    }

    public Digest text(int row) {
        return new Digest(digests[4 * row + 2], digests[4 * row + 3]);
    }

    public ReadStatus status(int row) {
        return STATUSES.get(statuses[row]);
    }

    public TermCounts termCounts(int row) {
        return new TermCounts(
                slice(terms, row),
                slice(counts, row),
                degrees.length == 0 ? degrees : slice(degrees, row),
                Arrays.copyOfRange(hashes, hashStarts[row], hashStarts[row + 1]),
                ColumnCounts.unpack(byColumn, columnStarts[row], columnStarts[row + 1], starts[row + 1] - starts[row]));
    }

    boolean hasColumnWeights() {
        return byColumn.length > 0;
    }

    public int characters(int row) {
        return characters[row];
    }

    /** The {@link TermCounts#length}, without a copy of the counts. */
    long length(int row) {
        long length = (long) hashStarts[row + 1] - hashStarts[row];
        for (int at = starts[row]; at < starts[row + 1]; at++) {
            length += counts[at];
        }
        return length;
    }

    /** A view, which must not be changed, of the row's {@link TermCounts#hashes}. */
    public LongBuffer hashes(int row) {
        return LongBuffer.wrap(hashes, hashStarts[row], hashStarts[row + 1] - hashStarts[row]);
    }

    private int[] slice(int[] all, int row) {
        return Arrays.copyOfRange(all, starts[row], starts[row + 1]);
    }
}
