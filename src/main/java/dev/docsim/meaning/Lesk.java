package dev.docsim.meaning;

import dev.docsim.analyzer.Analyzer;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.markup.IgnoredPatterns;
import dev.docsim.markup.Markup;
import dev.docsim.tagger.NounPhraseFilter;
import dev.docsim.text.Language;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * The overlap of two words' definitions: |A ∩ B| / √(|A||B|). A word's set has the stems in all its senses' synonyms,
 * definitions and examples, stop words aside.
 */
final class Lesk implements WordSimilarity<WordFeatures> {
    private final Analyzer stemmer = new Analyzer(new AnalyzerSettings(
            List.of(TermKind.STEMS),
            NounPhraseFilter.NOUNS,
            1,
            Language.ENGLISH,
            StopWords.DEFAULT,
            Markup.NONE,
            IgnoredPatterns.NONE));
    private final Map<String, Integer> stemIds = new HashMap<>();
    private final FeatureIndex index = new FeatureIndex();
    private List<WordFeatures> text = List.of();

    @Override
    public WordFeatures profile(TermKind kind, String word) {
        String entries =
                WordNet.senses(word).intStream().mapToObj(WordNet::entry).collect(Collectors.joining(" "));
        LongStream.Builder stems = LongStream.builder();
        stemmer.analyze(entries, (stemKind, stem) -> stems.add(stemIds.computeIfAbsent(stem, key -> stemIds.size())));
        return WordFeatures.counting(stems.build());
    }

    @Override
    public void setText(List<WordFeatures> words) {
        text = words;
        index.index(words, Function.identity());
    }

    @Override
    public void compare(WordFeatures word, int count, double[] similarities) {
        index.forEachShared(word, (other, stem, own, others) -> similarities[other]++);
        for (int i = 0; i < count; i++) {
            if (similarities[i] > 0) {
                similarities[i] /= Math.sqrt((double) word.size() * text.get(i).size());
            }
        }
    }
}
