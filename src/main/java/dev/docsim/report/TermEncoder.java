package dev.docsim.report;

import dev.docsim.kernel.WeightVector;
import dev.docsim.vector.VectorLayout;
import dev.docsim.vector.WeightedCorpus;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Packs documents' shared terms for the page, which finds a pair's reasons when it shows that pair. A term is the step
 * from the previous term's number, 7 bits a byte, and one byte for its value under the ranking measure. Not
 * thread-safe.
 */
final class TermEncoder {
    private static final int MAX_VALUE = 255;
    private static final int MAX_BYTES_PER_TERM = 6;

    private final WeightedCorpus.Model model;
    private final int maxTerms;
    private final BitSet used = new BitSet();
    private final ByteBuffer bytes;

    /** Of a longer document, only the heaviest {@code maxTerms} are packed. */
    TermEncoder(WeightedCorpus.Model model, int maxTerms) {
        this.model = model;
        this.maxTerms = maxTerms;
        bytes = ByteBuffer.allocate(MAX_BYTES_PER_TERM * maxTerms);
    }

    byte[] encode(WeightVector vector) {
        VectorLayout.Segment segment = model.layout().terms();
        int[] terms = vector.terms();
        double[] values = model.space()
                .ranking()
                .transform(vector.values(), model.layout().dimensions());
        int found = Arrays.binarySearch(terms, segment.start());
        int first = found < 0 ? ~found : found;
        double highest = 0;
        for (int i = first; i < terms.length; i++) {
            highest = Math.max(highest, values[i]);
        }
        int[] levels = new int[terms.length];
        int[] toSkip = new int[MAX_VALUE + 1];
        for (int i = first; i < terms.length; i++) {
            levels[i] = values[i] > 0 ? (int) Math.ceil(MAX_VALUE * (values[i] / highest)) : 0;
            toSkip[levels[i]]++;
        }
        // How many of each level's terms are left out: the commonest of the lightest.
        int surplus = Math.max(toSkip[0], terms.length - first - maxTerms);
        for (int level = 0; level <= MAX_VALUE; level++) {
            toSkip[level] = Math.min(toSkip[level], surplus);
            surplus -= toSkip[level];
        }
        bytes.clear();
        int previous = 0;
        for (int i = first; i < terms.length; i++) {
            if (toSkip[levels[i]]-- <= 0) {
                add(terms[i] - previous, levels[i]);
                used.set(terms[i]);
                previous = terms[i];
            }
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private void add(int step, int level) {
        int rest = step;
        for (; rest >= 0x80; rest >>>= 7) {
            bytes.put((byte) (rest | 0x80));
        }
        bytes.put((byte) rest);
        bytes.put((byte) level);
    }

    /** The coordinates of all terms that have been packed. */
    BitSet used() {
        return used;
    }
}
