package dev.docsim.analyzer;

import dev.docsim.markup.IgnoredPatterns;
import dev.docsim.markup.Markup;
import dev.docsim.tagger.NounPhraseFilter;
import dev.docsim.text.Language;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import java.util.ArrayList;
import java.util.List;

/** Short ways for tests to ask for a text's terms. */
public final class Terms {
    public static final AnalyzerSettings EVERY_KIND = options(Language.ENGLISH, StopWords.NONE, TermKind.values());

    private Terms() {}

    public static AnalyzerSettings options(Language language, StopWords stopWords, TermKind... kinds) {
        return new AnalyzerSettings(
                List.of(kinds),
                NounPhraseFilter.WITH_PREPOSITION,
                3,
                language,
                stopWords,
                Markup.NONE,
                IgnoredPatterns.NONE);
    }

    public static List<String> of(TermKind kind, String text) {
        return of(kind, StopWords.DEFAULT, text);
    }

    public static List<String> of(TermKind kind, StopWords stopWords, String text) {
        return of(options(Language.ENGLISH, stopWords, kind), text);
    }

    public static List<String> of(AnalyzerSettings options, String text) {
        List<String> terms = new ArrayList<>();
        new Analyzer(options).analyze(text, (kind, term) -> terms.add(term));
        return terms;
    }

    /** Makes the next analysis start with empty caches, which last only while the options stay the same. */
    public static void forgetCaches() {
        Analyzer.preload(options(Language.ENGLISH, StopWords.of(List.of("forget")), TermKind.values()));
    }
}
