package dev.docsim.vector;

import dev.docsim.measure.Contribution;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The segments that every vector of a corpus consists of, end to end. The cosine of two vectors is the weighted sum of
 * their segments' cosines; see {@link Blends}. Dense segments come first, since the kernel wants the commonest
 * coordinates lowest, and the terms come last.
 */
public record VectorLayout(List<Segment> segments) implements Serializable {
    /**
     * A range of coordinates.
     *
     * @param kind with {@code name}, the label of its contribution in an explanation
     * @param weight its share of the score
     */
    public record Segment(String kind, String name, int start, long size, double weight) implements Serializable {
        public boolean contains(int coordinate) {
            return coordinate >= start && coordinate - start < size;
        }
    }

    static VectorLayout ofTerms(long vocabularySize) {
        return new VectorLayout(List.of(new Segment("terms", "", 0, vocabularySize, 1)));
    }

    VectorLayout withTopics(int size, double weight) {
        return after(new Segment("lsa", "(topics)", 0, size, weight));
    }

    VectorLayout withEmbedding(int size, double weight) {
        Contribution label = Contribution.ofEmbedding(0);
        return after(new Segment(label.kind(), label.term(), 0, size, weight));
    }

    private VectorLayout after(Segment first) {
        List<Segment> all = new ArrayList<>(List.of(first));
        segments.forEach(each -> all.add(new Segment(
                each.kind, each.name, each.start + (int) first.size, each.size, each.weight * (1 - first.weight))));
        return new VectorLayout(all);
    }

    public List<Segment> dense() {
        return segments.subList(0, segments.size() - 1);
    }

    public Segment terms() {
        return segments.get(segments.size() - 1);
    }

    public long dimensions() {
        return terms().start + terms().size;
    }
}
