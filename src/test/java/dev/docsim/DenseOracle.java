package dev.docsim;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;

/** The definitions, computed the plain way over dense vectors. It shares no code with the product. */
public final class DenseOracle {
    public static final Comparator<String> BY_UTF8 =
            (a, b) -> Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8));

    private final Map<String, List<String>> words = new TreeMap<>(BY_UTF8);
    private final List<List<String>> nonEmpty;
    private final List<String> vocabulary;
    private final Map<String, double[]> vectors = new HashMap<>();

    public DenseOracle(Map<String, String> texts, String weighting, int minDf, double maxDf) {
        texts.forEach((id, text) ->
                words.put(id, text.isEmpty() ? List.of() : List.of(text.strip().split(" +"))));
        nonEmpty = words.values().stream().filter(text -> !text.isEmpty()).toList();
        vocabulary = nonEmpty.stream()
                .flatMap(List::stream)
                .distinct()
                .filter(term -> holders(term).size() >= minDf && holders(term).size() <= maxDf * nonEmpty.size())
                .toList();
        words.forEach((id, text) -> vectors.put(
                id,
                vocabulary.stream()
                        .mapToDouble(term -> text.contains(term) ? (float) weight(weighting, term, text) : Double.NaN)
                        .toArray()));
    }

    public DenseOracle(Map<String, String> texts, String weighting) {
        this(texts, weighting, 1, 1);
    }

    private List<List<String>> holders(String term) {
        return nonEmpty.stream().filter(text -> text.contains(term)).toList();
    }

    private double weight(String weighting, String term, List<String> text) {
        double f = Collections.frequency(text, term);
        double n = text.size();
        double total = nonEmpty.size();
        double df = holders(term).size();
        double relative = n / nonEmpty.stream().mapToInt(List::size).average().orElseThrow();
        return switch (weighting) {
            case "log-tfidf" -> (1 + Math.log(f)) * Math.log((total + 1) / df);
            case "tfidf" -> f / n * Math.log(total / df);
            case "tf" -> f / n;
            case "rsj" -> Math.log(total / df);
            case "bm25" -> 2.2 * f / (1.2 * (0.25 + 0.75 * relative) + f) * Math.log(total / df);
            case "tw-idf" -> predecessors(term, text) / (0.997 + 0.003 * relative) * Math.log((total + 1) / df);
            case "term-depth" ->
                Math.exp(-Math.pow(f - n / Set.copyOf(text).size(), 2))
                        * Math.log(total
                                * holders(term).stream().mapToInt(List::size).sum()
                                / (df
                                        * holders(term).stream()
                                                .mapToInt(other -> Collections.frequency(other, term))
                                                .sum()));
            default -> throw new IllegalArgumentException(weighting);
        };
    }

    private static long predecessors(String term, List<String> text) {
        return IntStream.range(0, text.size())
                .filter(at -> text.get(at).equals(term))
                .boxed()
                .flatMap(at -> text.subList(Math.max(0, at - 3), at).stream())
                .filter(other -> !other.equals(term))
                .distinct()
                .count();
    }

    public List<String> ids() {
        return List.copyOf(words.keySet());
    }

    public double weight(String id, String term) {
        return vectors.get(id)[vocabulary.indexOf(term)];
    }

    /** The printed score of two documents; empty where it is undefined. */
    public String cell(String measure, String a, String b) {
        double score = score(measure, vectors.get(a), vectors.get(b));
        return Double.isNaN(score) ? "" : round(score).toPlainString();
    }

    /** Rows of id, neighbour, rank and scores. */
    public List<List<String>> neighbors(
            Collection<String> queries, Collection<String> candidates, List<String> measures, int k) {
        List<List<String>> rows = new ArrayList<>();
        for (String id : queries.stream().sorted(BY_UTF8).toList()) {
            Map<String, Double> scores = new HashMap<>();
            candidates.forEach(other -> scores.put(
                    other, Double.valueOf(cell(measures.get(0), id, other).replaceFirst("^$", "0"))));
            List<String> best = candidates.stream()
                    .filter(other -> !other.equals(id) && scores.get(other) > 0)
                    .sorted(Comparator.<String, Double>comparing(scores::get)
                            .reversed()
                            .thenComparing(BY_UTF8))
                    .limit(k)
                    .toList();
            for (String other : best) {
                List<String> row = new ArrayList<>(List.of(id, other, String.valueOf(best.indexOf(other) + 1)));
                measures.forEach(measure -> row.add(cell(measure, id, other)));
                rows.add(row);
            }
        }
        return rows;
    }

    /** Rows of both ids and the scores, for every pair. */
    public List<List<String>> matrix(List<String> measures) {
        List<String> ids = ids();
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < ids.size(); i++) {
            for (String other : ids.subList(i + 1, ids.size())) {
                List<String> row = new ArrayList<>(List.of(ids.get(i), other));
                measures.forEach(measure -> row.add(cell(measure, row.get(0), other)));
                rows.add(row);
            }
        }
        return rows;
    }

    public static BigDecimal round(double score) {
        return new BigDecimal(score).setScale(6, RoundingMode.HALF_EVEN);
    }

    /** NaN where it is undefined. In the vectors, NaN marks a term that the document lacks. */
    public static double score(String measure, double[] a, double[] b) {
        double[] x =
                Arrays.stream(a).map(value -> Double.isNaN(value) ? 0 : value).toArray();
        double[] y =
                Arrays.stream(b).map(value -> Double.isNaN(value) ? 0 : value).toArray();
        return switch (measure) {
            case "jaccard", "containment" -> ofSets(measure, a, b);
            case "cosine" ->
                new ArrayRealVector(x).dotProduct(new ArrayRealVector(y))
                        / (new ArrayRealVector(x).getNorm() * new ArrayRealVector(y).getNorm());
            case "pearson" -> varies(x) && varies(y) ? new PearsonsCorrelation().correlation(x, y) : Double.NaN;
            case "spearman" -> varies(x) && varies(y) ? new SpearmansCorrelation().correlation(x, y) : Double.NaN;
            default -> throw new IllegalArgumentException(measure);
        };
    }

    private static boolean varies(double[] values) {
        return Arrays.stream(values).anyMatch(value -> value != values[0]);
    }

    private static double ofSets(String measure, double[] a, double[] b) {
        Set<Integer> inA = present(a);
        Set<Integer> inB = present(b);
        double shared = inA.stream().filter(inB::contains).count();
        double whole = measure.equals("jaccard") ? inA.size() + inB.size() - shared : Math.min(inA.size(), inB.size());
        return inA.isEmpty() || inB.isEmpty() ? Double.NaN : shared / whole;
    }

    private static Set<Integer> present(double[] values) {
        return IntStream.range(0, values.length)
                .filter(i -> !Double.isNaN(values[i]))
                .boxed()
                .collect(Collectors.toSet());
    }
}
