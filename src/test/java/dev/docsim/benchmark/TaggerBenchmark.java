package dev.docsim.benchmark;

import dev.docsim.analyzer.Analyzer;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.markup.IgnoredPatterns;
import dev.docsim.markup.Markup;
import dev.docsim.tagger.Annotated;
import dev.docsim.tagger.NounPhraseFilter;
import dev.docsim.text.Language;
import dev.docsim.text.SampleText;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Time for 1,000 sentences. Their few words are all cached, so this mostly measures the tagger's search. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@State(Scope.Thread)
public class TaggerBenchmark {
    static final AnalyzerSettings LEMMAS_AND_PHRASES = new AnalyzerSettings(
            List.of(TermKind.LEMMAS, TermKind.NOUN_PHRASES),
            NounPhraseFilter.WITH_PREPOSITION,
            3,
            Language.ENGLISH,
            StopWords.DEFAULT,
            Markup.NONE,
            IgnoredPatterns.NONE);

    private final String text = SampleText.prose(1, 1000);
    private final Analyzer analyzer = new Analyzer(LEMMAS_AND_PHRASES);

    @Benchmark
    public void docsim(Blackhole sink) {
        analyzer.analyze(text, (kind, term) -> sink.consume(term));
    }

    @Benchmark
    public List<Annotated> stockPipeline() {
        return Annotated.stock(text);
    }
}
