package dev.docsim.ml;

import dev.docsim.analyzer.Analyzer;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.analyzer.TermSink;
import java.io.Serializable;

/** An analyzer for each thread. Making one costs about as much as analyzing a page. */
final class ThreadLocalAnalyzer implements Serializable {
    private final AnalyzerSettings settings;
    private final transient ThreadLocal<Analyzer> perThread;

    ThreadLocalAnalyzer(AnalyzerSettings settings) {
        this.settings = settings;
        perThread = ThreadLocal.withInitial(() -> new Analyzer(settings));
    }

    /** Analyzes a text as the commands do a table's cell. */
    void analyze(String cell, TermSink sink) {
        perThread.get().analyze(settings.textOf(cell), sink);
    }

    private Object readResolve() {
        return new ThreadLocalAnalyzer(settings);
    }
}
