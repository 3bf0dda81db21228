package dev.docsim.kernel;

/**
 * The dense layout of the head terms of 64 targets: 32 ints for each term, each with two values of 16 bits. At half the
 * size of floats, a panel stays in the first-level cache.
 *
 * <p>Int j shifted left by 16 is the float of target j. Unshifted, it is the float of target j + 32: that one's upper
 * half is rounded with the lower half in place, so reading it needs no mask.
 */
final class Panel {
    static final int WIDTH = 64;
    static final int HALF = WIDTH / 2;

    /** The relative error of a value rounded to 8 significant bits. */
    static final double ROUNDOFF = 0x1p-8;

    /**
     * Two values of 0. The upper is about 10⁻¹⁹, which {@link ErrorBounds} allows for: with a true 0 there, the lower
     * half would make a denormal float, which is slow.
     */
    static final int ZEROS = 0x20000000;

    private static final int UPPER = 0xFFFF0000;

    private Panel() {}

    /** Sets a target's value, which must still be 0, for the term at this offset. Targets must come in order. */
    static void set(int[] panel, int offset, int target, float value) {
        int at = offset + target % HALF;
        int lower = panel[at] & ~UPPER;
        int rounded = (Float.floatToRawIntBits(value) - lower + 0x8000) & UPPER;
        if (value != 0) {
            panel[at] = target < HALF ? ZEROS | rounded >>> 16 : rounded | lower;
        }
    }
}
