package dev.docsim.command.evaluate;

import dev.docsim.measure.Scores;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A pair that a method has scored, and whether it is a true one. */
record Guess(int score, boolean right) implements Serializable {
    private static final int CURVE_POINTS = 50;

    /** What the guesses that reach a threshold achieve. */
    record CurvePoint(double threshold, double precision, double recall) implements Serializable {}

    /** Precision against recall, from the highest threshold down. There are so many true pairs in all. */
    static List<CurvePoint> curve(Stream<Guess> guesses, long truePairs) {
        List<Guess> sorted =
                guesses.sorted(Comparator.comparingInt(Guess::score).reversed()).toList();
        List<CurvePoint> curve = new ArrayList<>();
        double right = 0;
        double step = (double) sorted.stream().filter(Guess::right).count() / CURVE_POINTS;
        double drawn = 0;
        for (int at = 0; at < sorted.size() && truePairs > 0; at++) {
            right += sorted.get(at).right ? 1 : 0;
            boolean last = at + 1 == sorted.size();
            if (last || (right >= drawn + step && right > drawn && sorted.get(at + 1).score < sorted.get(at).score)) {
                curve.add(new CurvePoint(Scores.toDouble(sorted.get(at).score), right / (at + 1), right / truePairs));
                drawn = right;
            }
        }
        return curve;
    }
}
