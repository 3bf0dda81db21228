package dev.docsim.meaning;

import dev.docsim.measure.Contribution;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An accumulator that also keeps each contribution, for {@code explain}. */
final class ItemizedScore extends ScoreAccumulator {
    private final TextPair<?> pair;
    private final Map<List<Integer>, Double> byWords = new LinkedHashMap<>();
    private final List<Contribution> corrections = new ArrayList<>();

    ItemizedScore(TextPair<?> pair) {
        this.pair = pair;
    }

    /** Two words that match each other make one entry, the first text's word first. */
    @Override
    void addMatch(int word, int match, double amount) {
        super.addMatch(word, match, amount);
        if (amount != 0) {
            boolean ofFirst = pair.isInFirst(word);
            byWords.merge(ofFirst ? List.of(word, match) : List.of(match, word), amount, Double::sum);
        }
    }

    @Override
    void addCorrection(String reason, double amount) {
        super.addCorrection(reason, amount);
        corrections.add(Contribution.correction(reason, amount));
    }

    /** Largest first, and the corrections last. */
    List<Contribution> contributions() {
        List<Contribution> all = new ArrayList<>();
        byWords.forEach((words, amount) -> {
            Word<?> first = pair.word(words.get(0));
            Word<?> second = pair.word(words.get(1));
            String label = words.get(0).equals(words.get(1)) ? first.text : first.text + " ~ " + second.text;
            all.add(new Contribution(first.kind.toString(), label, amount));
        });
        all.sort(Comparator.comparingDouble(Contribution::contribution).reversed());
        all.addAll(corrections);
        return all;
    }
}
