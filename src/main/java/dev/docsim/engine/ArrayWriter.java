package dev.docsim.engine;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;

/** Writes arrays for {@link ArrayReader}: each is its length and then its elements, little-endian. */
public final class ArrayWriter {
    private final OutputStream out;

    public ArrayWriter(OutputStream out) {
        this.out = out;
    }

    public void write(byte[] values) throws IOException {
        write(values.length, 1, bytes -> bytes.put(values));
    }

    public void write(int[] values) throws IOException {
        write(values.length, Integer.BYTES, bytes -> bytes.asIntBuffer().put(values));
    }

    public void write(long[] values) throws IOException {
        write(values.length, Long.BYTES, bytes -> bytes.asLongBuffer().put(values));
    }

    public void write(float[] values) throws IOException {
        write(values.length, Float.BYTES, bytes -> bytes.asFloatBuffer().put(values));
    }

    public void write(double[] values) throws IOException {
        write(values.length, Double.BYTES, bytes -> bytes.asDoubleBuffer().put(values));
    }

    private void write(int length, int width, Consumer<ByteBuffer> fill) throws IOException {
        byte[] bytes = new byte[Integer.BYTES + Math.multiplyExact(length, width)];
        fill.accept(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(length));
        out.write(bytes);
    }
}
