package example;

import dev.docsim.ml.TextScorer;
import java.util.List;
import java.util.Map;

/** Needs no Spark on its class path. */
public final class TwoStrings {
    private TwoStrings() {}

    public static void main(String[] arguments) {
        List<String> corpus = List.of("The ferry leaves at dawn.", "The bus leaves at noon.", "Prices rose again.");
        TextScorer byWords = new TextScorer(corpus, Map.of("preset", "documents", "measure", "cosine,jaccard"));
        System.out.println(byWords.scores("The ferry is late.", "Ferries leave late."));

        TextScorer byMeaning = new TextScorer(List.of());
        System.out.println(byMeaning
                .score("He bought a car.", "He purchased an automobile.")
                .orElseThrow());
    }
}
