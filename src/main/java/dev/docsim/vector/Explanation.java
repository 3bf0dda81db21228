package dev.docsim.vector;

import dev.docsim.corpus.Utf8Order;
import dev.docsim.kernel.WeightVector;
import dev.docsim.measure.Contribution;
import dev.docsim.measure.Measure;
import dev.docsim.measure.Moments;
import dev.docsim.text.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A pair's score under one measure, as a sum over the terms that they share. */
public final class Explanation {

    private Explanation() {}

    /**
     * The terms' contributions, largest first, then each dense segment's, then the correction for the means. The
     * measure must be defined for both vectors.
     */
    public static List<Contribution> of(WeightedCorpus.Model model, Measure measure, WeightVector a, WeightVector b) {
        long dimensions = model.layout().dimensions();
        double[] x = measure.transform(a.values(), dimensions);
        double[] y = measure.transform(b.values(), dimensions);
        Moments ofA = Moments.of(x, dimensions);
        Moments ofB = Moments.of(y, dimensions);
        Map<Integer, Double> products = new LinkedHashMap<>();
        for (int i = 0; i < a.terms().length; i++) {
            int j = Arrays.binarySearch(b.terms(), a.terms()[i]);
            if (j >= 0) {
                products.put(a.terms()[i], x[i] * y[j]);
            }
        }
        double dot = products.values().stream().mapToDouble(Double::doubleValue).sum();
        double correction = measure.score(0, ofA, ofB);
        // Any dot product gives the slope of a linear formula; Jaccard's is not linear, and needs the true one.
        double reference = measure.isCorrelation() ? ofA.norm() * ofB.norm() : dot;
        double slope = reference == 0 ? 0 : (measure.score(reference, ofA, ofB) - correction) / reference;

        List<Contribution> contributions = new ArrayList<>();
        products.forEach((coordinate, product) -> {
            if (model.layout().terms().contains(coordinate)) {
                String key = model.termKey(coordinate);
                contributions.add(new Contribution(Term.kind(key).toString(), Term.text(key), slope * product));
            }
        });
        contributions.sort(Comparator.comparingDouble(Contribution::contribution)
                .reversed()
                .thenComparing(Contribution::term, Utf8Order::compare));
        for (VectorLayout.Segment segment : model.layout().dense()) {
            double sum = products.entrySet().stream()
                    .filter(product -> segment.contains(product.getKey()))
                    .mapToDouble(Map.Entry::getValue)
                    .sum();
            if (segment.size() > 0) {
                contributions.add(new Contribution(segment.kind(), segment.name(), slope * sum));
            }
        }
        if (measure.isCorrelation()) {
            contributions.add(Contribution.correction("mean", correction));
        }
        return contributions;
    }
}
