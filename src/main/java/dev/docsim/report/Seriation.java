package dev.docsim.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Orders items so that similar ones are adjacent: the leaves of an average-linkage tree. */
public final class Seriation {
    private Seriation() {}

    /** Takes a symmetric matrix of similarities. */
    public static List<Integer> order(double[][] similarity) {
        List<List<Integer>> groups = new ArrayList<>();
        IntStream.range(0, similarity.length).forEach(item -> groups.add(new ArrayList<>(List.of(item))));
        while (groups.size() > 1) {
            int first = 0;
            int second = 1;
            double best = Double.NEGATIVE_INFINITY;
            for (int i = 0; i < groups.size(); i++) {
                for (int j = i + 1; j < groups.size(); j++) {
                    double linkage = linkage(similarity, groups.get(i), groups.get(j));
                    if (linkage > best) {
                        best = linkage;
                        first = i;
                        second = j;
                    }
                }
            }
            groups.get(first).addAll(groups.remove(second));
        }
        return groups.isEmpty() ? List.of() : groups.get(0);
    }

    private static double linkage(double[][] similarity, List<Integer> some, List<Integer> others) {
        double sum = 0;
        for (int a : some) {
            for (int b : others) {
                sum += similarity[a][b];
            }
        }
        return sum / some.size() / others.size();
    }
}
