package dev.docsim.tagger;

import dev.docsim.text.Spelling;
import edu.stanford.nlp.process.Morphology;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Gives a tagged token its lemma, asking CoreNLP once per distinct token and tag. Serves one thread. */
final class Lemmatizer {
    /** Under these tags CoreNLP changes only a few mistagged plurals. Most new words have one of them. */
    private static final Set<String> UNINFLECTED = Set.of("NN", "NNP", "JJ", "ADD");

    private final Morphology morphology = new Morphology();
    private final List<String> tagNames;
    private final Set<String> stopList;

    Lemmatizer(List<String> tagNames, Set<String> stopList) {
        this.tagNames = tagNames;
        this.stopList = stopList;
    }

    Lemma lemma(Token token, int tag) {
        int[] tags = token.factors.tags();
        int choice = 0;
        while (tags[choice] != tag) {
            choice++;
        }
        Lemma lemma = token.lemmas[choice];
        if (lemma == null) {
            lemma = lemma(token.text, tagNames.get(tag));
            token.lemmas[choice] = lemma;
        }
        return lemma;
    }

    private Lemma lemma(String token, String tag) {
        String word = Spelling.term(token);
        if (!Spelling.canBeTerm(word)) {
            return new Lemma(word, false, false, WordClass.OTHER);
        }
        String text = isOwnLemma(word, tag) ? word : Spelling.term(baseForm(token, tag));
        if (text.equals(word) || !Spelling.canBeTerm(text)) {
            text = word;
        }
        boolean stopped = stopList.contains(word) || stopList.contains(text);
        return new Lemma(text, !stopped, stopped, WordClass.of(tag));
    }

    private static boolean isOwnLemma(String word, String tag) {
        return (UNINFLECTED.contains(tag) && !word.endsWith("s"))
                || Spelling.isWholeToken(word)
                // A markup tag may hold a tab, at which CoreNLP would cut it and log a warning.
                || word.chars().anyMatch(Character::isISOControl);
    }

    private String baseForm(String token, String tag) {
        // CoreNLP lower-cases in the default locale, and locales disagree about these two letters.
        String portable = token.replace('I', 'i').replace('İ', 'i');
        return Objects.requireNonNullElse(morphology.lemma(portable, tag, false), token);
    }
}
