package dev.docsim.incremental;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.engine.ArrayWriter;
import dev.docsim.state.StateFiles;
import dev.docsim.state.StateFiles.Kind;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the driver keeps of a stored join.
 *
 * @param fingerprint of everything that the stored lists depend on, apart from the documents
 * @param debt how many unchanged points have been joined again since the last full join
 * @param fileStarts for each kind of file, the first ordinal in each
 */
record JoinHeader(
        String fingerprint, long debt, Membership membership, TermHistory terms, Map<Kind, int[]> fileStarts) {
    private static final List<Kind> KINDS = List.of(Kind.LISTS, Kind.QUERIES, Kind.CANDIDATES);

    /** Empty if the run has stored no join with this fingerprint. */
    static Optional<JoinHeader> read(StateFiles files, String fingerprint) {
        return files.readIfValid(0, Kind.JOIN)
                .filter(in -> new String(in.bytes(), UTF_8).equals(fingerprint))
                .map(in -> {
                    Map<Kind, int[]> fileStarts = new EnumMap<>(Kind.class);
                    KINDS.forEach(kind -> fileStarts.put(kind, in.ints()));
                    return new JoinHeader(
                            fingerprint, in.longs()[0], Membership.read(in), TermHistory.read(in), fileStarts);
                });
    }

    void write(ArrayWriter out) throws IOException {
        out.write(fingerprint.getBytes(UTF_8));
        for (Kind kind : KINDS) {
            out.write(fileStarts.getOrDefault(kind, new int[0]));
        }
        out.write(new long[] {debt});
        membership.write(out);
        terms.write(out);
    }
}
