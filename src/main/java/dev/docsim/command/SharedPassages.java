package dev.docsim.command;

import dev.docsim.analyzer.Analyzer;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.measure.Contribution;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.collections4.ListUtils;

/** Merges the shingles that two texts share into passages, in the order of the first text. */
final class SharedPassages {
    /** Of a shingle's places in the second text, only so many are followed. That keeps a repetitive text cheap. */
    private static final int MAX_PLACES = 16;

    private final List<String> first;
    private final List<String> second;

    /** Takes the two documents' texts as they are analyzed: one for each weighted column, or else one in all. */
    SharedPassages(List<String> a, List<String> b, AnalyzerSettings settings) {
        first = shingles(a, "", settings);
        second = shingles(b, " ", settings);
    }

    /** The {@code gap} follows each text. It is no shingle, so that no passage runs from one column into the next. */
    private static List<String> shingles(List<String> texts, String gap, AnalyzerSettings settings) {
        List<String> shingles = new ArrayList<>();
        Analyzer analyzer = new Analyzer(settings.with(List.of(TermKind.SHINGLES), StopWords.NONE));
        for (String text : texts) {
            analyzer.analyze(text, (kind, shingle) -> shingles.add(shingle));
            shingles.add(gap);
        }
        return shingles;
    }

    /** Replaces the shingles' contributions by those of the passages, which come first. The sum stays the same. */
    List<Contribution> merge(List<Contribution> contributions) {
        String kind = TermKind.SHINGLES.toString();
        Map<String, Double> byShingle = new HashMap<>();
        List<Contribution> others = new ArrayList<>();
        for (Contribution each : contributions) {
            if (each.kind().equals(kind)) {
                byShingle.put(each.term(), each.contribution());
            } else {
                others.add(each);
            }
        }
        // Hashed shingles have no text, and all contribute the same.
        double unnamed = byShingle.getOrDefault("", 0.0);
        return ListUtils.union(passages(shingle -> byShingle.getOrDefault(shingle, unnamed)), others);
    }

    /** A shingle counts in the first passage that has it, and a passage that adds nothing is left out. */
    private List<Contribution> passages(ToDoubleFunction<String> contribution) {
        Map<String, List<Integer>> places =
                IntStream.range(0, second.size()).boxed().collect(Collectors.groupingBy(second::get));
        Set<String> counted = new HashSet<>();
        List<Contribution> passages = new ArrayList<>();
        int start = 0;
        while (start < first.size()) {
            int length = longestRun(start, places.getOrDefault(first.get(start), List.of()));
            double sum = first.subList(start, start + length).stream()
                    .filter(counted::add)
                    .mapToDouble(contribution)
                    .sum();
            if (sum != 0) {
                String text = first.get(start)
                        + first.subList(start + 1, start + length).stream()
                                .map(shingle -> " " + shingle.substring(shingle.lastIndexOf(' ') + 1))
                                .collect(Collectors.joining());
                passages.add(new Contribution(TermKind.SHINGLES.toString(), text, sum));
            }
            start += Math.max(1, length);
        }
        return passages;
    }

    /** How many of the first text's shingles, from this one on, also follow each other in the second. */
    private int longestRun(int start, List<Integer> places) {
        int longest = 0;
        for (int place : places.subList(0, Math.min(MAX_PLACES, places.size()))) {
            int length = 1;
            while (start + length < first.size()
                    && place + length < second.size()
                    && first.get(start + length).equals(second.get(place + length))) {
                length++;
            }
            longest = Math.max(longest, length);
        }
        return longest;
    }
}
