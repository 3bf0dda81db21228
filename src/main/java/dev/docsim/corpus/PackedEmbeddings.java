package dev.docsim.corpus;

import dev.docsim.embedding.Embedding;
import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.ArrayWriter;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The embeddings of a partition's distinct contents, end to end. */
@SuppressWarnings("ArrayRecordComponent")
record PackedEmbeddings(int[] starts, float[] values, BitSet truncated) implements Serializable {
    static PackedEmbeddings of(List<Embedding> all) {
        int[] starts = new int[all.size() + 1];
        Arrays.setAll(
                starts,
                row -> row == 0
                        ? 0
                        : Math.addExact(starts[row - 1], all.get(row - 1).values().length));
        PackedEmbeddings packed = new PackedEmbeddings(starts, new float[starts[all.size()]], new BitSet());
        for (int row = 0; row < all.size(); row++) {
            System.arraycopy(all.get(row).values(), 0, packed.values, starts[row], packed.size(row));
            packed.truncated.set(row, all.get(row).truncated());
        }
        return packed;
    }

    static PackedEmbeddings read(ArrayReader in) {
        return new PackedEmbeddings(in.ints(), in.floats(), BitSet.valueOf(in.longs()));
    }

    void write(ArrayWriter out) throws IOException {
        out.write(starts);
        out.write(values);
        out.write(truncated.toLongArray());
    }

    int size(int row) {
        return starts[row + 1] - starts[row];
    }

    Embedding get(int row) {
        return size(row) == 0
                ? Embedding.NONE
                : new Embedding(Arrays.copyOfRange(values, starts[row], starts[row + 1]), truncated.get(row));
    }
}
