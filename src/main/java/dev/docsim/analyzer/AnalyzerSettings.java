package dev.docsim.analyzer;

import dev.docsim.markup.IgnoredPatterns;
import dev.docsim.markup.Markup;
import dev.docsim.tagger.NounPhraseFilter;
import dev.docsim.text.Language;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import java.io.Serializable;
import java.util.List;

/** Everything that decides which terms a text has. */
public record AnalyzerSettings(
        List<TermKind> kinds,
        NounPhraseFilter filter,
        int shingleSize,
        Language language,
        StopWords stopWords,
        Markup markup,
        IgnoredPatterns ignored)
        implements Serializable {

    public AnalyzerSettings {
        kinds = List.copyOf(kinds);
    }

    public AnalyzerSettings with(List<TermKind> otherKinds, StopWords otherStopWords) {
        return new AnalyzerSettings(otherKinds, filter, shingleSize, language, otherStopWords, markup, ignored);
    }

    /** What is analyzed of a table's cell. */
    public String textOf(String cell) {
        return ignored.removeFrom(markup.textOf(cell));
    }

    boolean wants(TermKind kind) {
        return kinds.contains(kind);
    }
}
