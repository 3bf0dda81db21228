package dev.docsim.corpus;

import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** The {@link CopyEvidence} of a partition's distinct contents. All arrays are empty if none has any. */
@SuppressWarnings("ArrayRecordComponent")
record PackedCopyEvidence(long[] blockingKeys, int[] starts, int[] wordHashes) implements Serializable {
    private static final PackedCopyEvidence EMPTY = new PackedCopyEvidence(new long[0], new int[0], new int[0]);

    static PackedCopyEvidence of(List<CopyEvidence> rows) {
        if (rows.stream().allMatch(row -> row.blockingKey() == 0 && row.wordHashes().length == 0)) {
            return EMPTY;
        }
        int[] starts = new int[rows.size() + 1];
        IntArrayList wordHashes = new IntArrayList();
        for (int row = 0; row < rows.size(); row++) {
            wordHashes.addElements(wordHashes.size(), rows.get(row).wordHashes());
            starts[row + 1] = wordHashes.size();
        }
        return new PackedCopyEvidence(
                rows.stream().mapToLong(CopyEvidence::blockingKey).toArray(), starts, wordHashes.toIntArray());
    }

    /** The files of docsim 0.3 end before these arrays. */
    static PackedCopyEvidence read(ArrayReader in) {
        return in.hasMore() ? new PackedCopyEvidence(in.longs(), in.ints(), in.ints()) : EMPTY;
    }

    void write(ArrayWriter out) throws IOException {
        out.write(blockingKeys);
        out.write(starts);
        out.write(wordHashes);
    }

    long getBlockingKey(int row) {
        return blockingKeys.length == 0 ? 0 : blockingKeys[row];
    }

    int countWords(int row) {
        return starts.length == 0 ? 0 : starts[row + 1] - starts[row];
    }

    CopyEvidence get(int row) {
        return blockingKeys.length == 0
                ? CopyEvidence.NONE
                : new CopyEvidence(blockingKeys[row], Arrays.copyOfRange(wordHashes, starts[row], starts[row + 1]));
    }
}
