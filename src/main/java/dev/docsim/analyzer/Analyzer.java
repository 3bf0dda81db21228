package dev.docsim.analyzer;

import dev.docsim.text.Passage;
import dev.docsim.text.TermKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns texts into terms.
 *
 * <p>An analyzer serves one thread. It is cheap to make, because the model and the caches belong to the process. A
 * text's terms depend on the text and the options alone.
 */
public final class Analyzer {
    /** Rises whenever some text's terms change, so that stored terms can be told from fresh ones. */
    public static final int VERSION = 3;

    private final List<TermSource> sources = new ArrayList<>();
    private final Passage passage;

    public Analyzer(AnalyzerSettings options) {
        passage = new Passage(options.language());
        if (options.kinds().stream().anyMatch(TermKind::needsTagger)) {
            sources.add(new TaggedTerms(options));
        }
        if (options.wants(TermKind.STEMS) || options.wants(TermKind.WORDS) || options.wants(TermKind.CHARS)) {
            sources.add(new WordTerms(options));
        }
        if (options.kinds().stream().anyMatch(TermKind::isShingles)) {
            sources.add(new Shingler(options));
        }
        if (options.wants(TermKind.CODES)) {
            sources.add(new CodeTerms());
        }
    }

    /** Loads the models and classes that these options need, so that the first text does not wait for them. */
    public static void preload(AnalyzerSettings options) {
        new Analyzer(options).analyze("Dr. Lee's colourful ferries weren't late.", (kind, term) -> {});
    }

    public void analyze(String text, TermSink sink) {
        int start = 0;
        while (start < text.length()) {
            start = passage.read(text, start);
            for (TermSource source : sources) {
                source.emit(passage, sink);
            }
        }
        for (TermSource source : sources) {
            source.finish(sink);
        }
    }
}
