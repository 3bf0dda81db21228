package dev.docsim.measure;

import java.util.List;

/** The measures that the join can rank by. */
public final class Measures {
    public static final Measure COSINE = new Cosine();
    public static final Measure JACCARD = new Jaccard();
    public static final Measure CONTAINMENT = new Containment();
    public static final List<Measure> ALL = List.of(COSINE, new Pearson(), new Spearman(), JACCARD, CONTAINMENT);

    private Measures() {}
}
