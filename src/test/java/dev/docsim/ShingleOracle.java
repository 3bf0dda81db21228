package dev.docsim;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Jaccard and containment of word shingles, by plain sets of strings. It shares no code with the product. */
public final class ShingleOracle {
    private final Map<String, String> texts;
    private final Map<String, Set<String>> shingles = new HashMap<>();
    private final Map<String, Set<List<String>>> runs = new HashMap<>();

    public ShingleOracle(Map<String, String> texts, int size) {
        this.texts = texts;
        texts.forEach((id, text) -> {
            List<String> words =
                    text.isBlank() ? List.of() : List.of(text.strip().split(" +"));
            runs.put(
                    id,
                    IntStream.rangeClosed(8, words.size())
                            .mapToObj(end -> words.subList(end - 8, end))
                            .collect(Collectors.toSet()));
            int length = Math.min(size, words.size());
            shingles.put(
                    id,
                    IntStream.rangeClosed(0, words.isEmpty() ? -1 : words.size() - length)
                            .mapToObj(at -> String.join(" ", words.subList(at, at + length)))
                            .collect(Collectors.toSet()));
        });
    }

    /** Seeded texts, many of which are an earlier one with a word or two changed. So they form chains. */
    public static Map<String, String> nearCopies(long seed, int size) {
        Random random = new Random(seed);
        List<List<String>> texts = new ArrayList<>(List.of(List.of(), List.of("w1"), List.of("w1", "w2")));
        while (texts.size() < size) {
            List<String> words = new ArrayList<>(texts.get(random.nextInt(texts.size())));
            if (words.size() < 3 && random.nextBoolean() || random.nextInt(4) == 0) {
                words = Stream.generate(() -> "w" + random.nextInt(30))
                        .limit(5 + random.nextInt(60))
                        .collect(Collectors.toList());
            }
            for (int edits = random.nextInt(3); edits > 0 && words.size() > 3; edits--) {
                words.add(random.nextInt(words.size()), "w" + random.nextInt(300));
            }
            texts.add(words);
        }
        Map<String, String> byId = new TreeMap<>();
        texts.forEach(words -> byId.put("d" + random.nextInt(1000) + "-" + byId.size(), String.join(" ", words)));
        return byId;
    }

    /** 0 if a text has no words. */
    public BigDecimal score(String measure, String a, String b) {
        Set<String> first = shingles.get(a);
        Set<String> second = shingles.get(b);
        double shared = first.stream().filter(second::contains).count();
        double whole = measure.equals("jaccard")
                ? first.size() + second.size() - shared
                : Math.min(first.size(), second.size());
        return DenseOracle.round(whole > 0 ? shared / whole : 0);
    }

    /**
     * The rows of {@code duplicates}, by the plain rule: in this order, join the earliest representative that is close.
     */
    public List<List<String>> groups(List<String> order, double threshold) {
        return group(
                order, "jaccard", (first, id) -> score("jaccard", first, id).doubleValue() >= threshold);
    }

    /** The rows of {@code duplicates --measure containment}, where the larger text comes first. */
    public List<List<String>> groupByContainment(double threshold) {
        List<String> order = texts.keySet().stream()
                .sorted(Comparator.comparing((String id) -> -shingles.get(id).size())
                        .thenComparing(id ->
                                runs.get(id).isEmpty() ? 0 : -texts.get(id).split(" ").length)
                        .thenComparing(id -> id))
                .toList();
        return group(order, "containment", (first, id) -> isContainedCopy(first, id, threshold));
    }

    /** Whether two texts are equal, or reach the threshold under containment and share a run of eight words. */
    public boolean isContainedCopy(String a, String b, double threshold) {
        return (texts.get(a).equals(texts.get(b)) || !Collections.disjoint(runs.get(a), runs.get(b)))
                && score("containment", a, b).doubleValue() >= threshold;
    }

    private List<List<String>> group(List<String> order, String measure, BiPredicate<String, String> isCopy) {
        List<String> representatives = new ArrayList<>();
        Map<String, String> groups = new TreeMap<>();
        for (String id : order) {
            representatives.stream()
                    .filter(first -> isCopy.test(first, id))
                    .findFirst()
                    .ifPresentOrElse(
                            first -> groups.putAll(Map.of(id, first, first, first)), () -> representatives.add(id));
        }
        return groups.entrySet().stream()
                .map(member -> row(measure, member.getKey(), member.getValue()))
                .toList();
    }

    public List<String> row(String measure, String id, String representative) {
        return List.of(
                id,
                representative,
                score(measure, id, representative).toPlainString(),
                String.valueOf(texts.get(id).equals(texts.get(representative))));
    }
}
