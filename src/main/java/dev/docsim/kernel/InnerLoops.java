package dev.docsim.kernel;

import java.util.Arrays;

/** The innermost loops, with vector instructions or without. */
public interface InnerLoops {
    /** How many queries {@link #addUniversal} takes at once. */
    int QUERY_GROUP = 4;

    /** The loops' input: row r has the terms and values from {@code starts[r]} up to {@code starts[r + 1]}. */
    final class SparseRows {
        final int[] starts;
        final int[] terms;
        final float[] values;

        SparseRows(int rows, int entries) {
            starts = new int[rows + 1];
            terms = new int[entries];
            values = new float[entries];
        }
    }

    /** Vector instructions where the JVM has their module and the processor has them. */
    static InnerLoops fastest() {
        return hasVectorModule() && VectorLoops.isAccelerated() ? new VectorLoops() : new ScalarLoops();
    }

    /**
     * A JVM that starts with an incubating module cannot use its cache of linked classes. So the launcher starts
     * without the module, and has it loaded here, for which the JDK has only an internal method.
     */
    private static boolean hasVectorModule() {
        String name = "jdk.incubator.vector";
        if (!Boolean.getBoolean("docsim.loadVectorModule")) {
            return ModuleLayer.boot().findModule(name).isPresent();
        }
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, name);
            return true;
        } catch (ReflectiveOperationException unavailable) {
            return false;
        }
    }

    /** What the manifest calls this kernel. */
    String name();

    /** The share of targets that must have a term for it to be cheaper in a panel than in an inverted index. */
    double denseShare();

    /**
     * Writes one query's dot products with a {@link Panel}'s targets to {@code sums}, starting at {@code at}.
     *
     * @param head the queries' head entries, whose terms are offsets into the panel
     */
    void multiply(SparseRows head, int query, int[] panel, float[] sums, int at);

    /**
     * Adds a group of queries' products over a panel's first terms, which nearly every query has.
     *
     * @param values for each of those terms, the value of each query
     * @param sums the group's sums, from row {@code first} on, each starting at {@code at}
     */
    void addUniversal(float[] values, int[] panel, float[][] sums, int first, int at);

    /**
     * The first position from {@code from} whose sum reaches the query's floor or its target's; {@code to} or more if
     * none before that does. The arrays hold whole panels.
     */
    int nextReaching(float[] sums, float queryFloor, float[] floors, int from, int to);

    /**
     * Has the JIT compile the loops ahead of a large join: until it does, vector code is many times slower than scalar.
     *
     * @param dense whether {@link #addUniversal} may be needed too
     */
    default void warmUp(boolean dense) {
        int terms = 8;
        SparseRows head = new SparseRows(1, terms);
        head.starts[1] = terms;
        int[] panel = new int[terms * Panel.HALF];
        float[] sums = new float[4 * Panel.WIDTH];
        float[] floors = new float[sums.length];
        float[][] group = new float[QUERY_GROUP][Panel.WIDTH];
        float[] universal = new float[terms * QUERY_GROUP];
        Arrays.fill(floors, 1);
        for (int i = 0; i < 12_000; i++) {
            floors[i % floors.length] = i % 101;
            multiply(head, 0, panel, sums, 0);
            if (dense) {
                addUniversal(universal, panel, group, 0, 0);
            }
            nextReaching(sums, i % 16, floors, i % 3, sums.length);
        }
    }
}
