package dev.docsim.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;

/** Strings in one array of UTF-8, which is many times cheaper to ship than as objects. Immutable. */
public final class PackedStrings implements Serializable {
    private final byte[] bytes;
    private final int[] starts;

    private PackedStrings(byte[] bytes, int[] starts) {
        this.bytes = bytes;
        this.starts = starts;
    }

    public static PackedStrings of(Iterable<String> strings) {
        Builder packed = new Builder();
        strings.forEach(packed::add);
        return packed.build();
    }

    public static PackedStrings read(ArrayReader in) {
        return new PackedStrings(in.bytes(), in.ints());
    }

    public void write(ArrayWriter out) throws IOException {
        out.write(bytes);
        out.write(starts);
    }

    public int size() {
        return starts.length - 1;
    }

    public String get(int index) {
        return new String(bytes, starts[index], starts[index + 1] - starts[index], UTF_8);
    }

    public String[] toArray() {
        String[] strings = new String[size()];
        Arrays.setAll(strings, this::get);
        return strings;
    }

    public static final class Builder {
        private final IntArrayList starts = IntArrayList.of(0);
        private byte[] bytes = new byte[256];

        public void add(String string) {
            byte[] encoded = string.getBytes(UTF_8);
            int end = Math.addExact(starts.topInt(), encoded.length);
            bytes = ByteArrays.grow(bytes, end);
            System.arraycopy(encoded, 0, bytes, starts.topInt(), encoded.length);
            starts.add(end);
        }

        /** Copies a string without decoding it. */
        public void add(PackedStrings source, int index) {
            addAll(source, index, index + 1);
        }

        /** Copies a run of strings. */
        public void addAll(PackedStrings source, int from, int to) {
            int shift = starts.topInt() - source.starts[from];
            bytes = ByteArrays.grow(bytes, Math.addExact(source.starts[to], shift));
            System.arraycopy(
                    source.bytes, source.starts[from], bytes, starts.topInt(), source.starts[to] - source.starts[from]);
            for (int index = from + 1; index <= to; index++) {
                starts.add(source.starts[index] + shift);
            }
        }

        public PackedStrings build() {
            return new PackedStrings(Arrays.copyOf(bytes, starts.topInt()), starts.toIntArray());
        }
    }
}
