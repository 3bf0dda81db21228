package dev.docsim.analyzer;

import dev.docsim.text.CacheBudget;
import dev.docsim.text.Language;
import dev.docsim.text.Passage;
import dev.docsim.text.SingleEntryCache;
import dev.docsim.text.SpanCache;
import dev.docsim.text.Spelling;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.standard.StandardTokenizer;

/**
 * The kinds that need no tagger: stems, words and trigrams.
 *
 * <p>A Unicode word never spans white space, so a chunk's terms depend on the chunk alone and can be cached whole.
 */
final class WordTerms implements TermSource {
    private static final SingleEntryCache<AnalyzerSettings, SharedCaches> SHARED = new SingleEntryCache<>();

    private record CachedTerm(TermKind kind, String text, boolean stopped) {
        CachedTerm(TermKind kind, String text) {
            this(kind, text, false);
        }
    }

    private static final class SharedCaches {
        final CacheBudget budget = new CacheBudget();
        final SpanCache<CachedTerm[]> chunks = budget.newCache(1 << 20, 24);
        final SpanCache<CachedTerm[]> words = budget.newCache(1 << 19, 160);
        final SpanCache<CachedTerm> trigrams = budget.newCache(1 << 16, 72);
        final LanguageRules rules;

        SharedCaches(Language language, StopWords stopWords) {
            rules = new LanguageRules(language, stopWords);
        }
    }

    private final AnalyzerSettings options;
    private final SharedCaches shared;

    private final StandardTokenizer tokenizer = new StandardTokenizer();
    private final Function<String, CachedTerm[]> termsOfChunk = this::termsOfChunk;

    WordTerms(AnalyzerSettings options) {
        this.options = options;

        shared = SHARED.get(options, () -> new SharedCaches(options.language(), options.stopWords()));
    }

    @Override
    public void emit(Passage passage, TermSink sink) {
        int start = passage.chunkStart(0);
        while (start < passage.length()) {
            int end = passage.chunkEnd(start);
            emit(shared.chunks.get(passage.chars(), start, end, termsOfChunk), sink);
            start = passage.chunkStart(end);
        }
    }

    private void emit(CachedTerm[] terms, TermSink sink) {
        for (CachedTerm term : terms) {
            if (term.stopped) {
                sink.stopped(term.kind, term.text);
            } else {
                sink.accept(term.kind, term.text);
            }
        }
    }

    private CachedTerm[] termsOfChunk(String chunk) {
        List<String> words = LanguageRules.splitChunk(chunk, tokenizer);
        if (words.size() == 1) {
            return shared.words.get(words.get(0), this::termsOfWord);
        }
        List<CachedTerm> terms = new ArrayList<>();
        for (String word : words) {
            terms.addAll(List.of(shared.words.get(word, this::termsOfWord)));
        }
        return terms.toArray(new CachedTerm[0]);
    }

    private CachedTerm[] termsOfWord(String word) {
        String text = shared.rules.spelling(word);
        if (!Spelling.canBeTerm(text)) {
            return new CachedTerm[0];
        }
        List<CachedTerm> terms = new ArrayList<>();
        if (options.wants(TermKind.STEMS)) {
            shared.rules.stems(word).forEach(stem -> terms.add(new CachedTerm(TermKind.STEMS, stem)));
        }
        if (options.wants(TermKind.WORDS)) {
            terms.add(new CachedTerm(TermKind.WORDS, text));
        }
        if (options.wants(TermKind.CHARS)) {
            for (String trigram : trigrams(AccentFolding.fold(text))) {
                terms.add(shared.trigrams.get(trigram, first -> new CachedTerm(TermKind.CHARS, first)));
            }
        }
        if (!terms.isEmpty() && shared.rules.isStopWord(word)) {
            terms.replaceAll(term -> new CachedTerm(term.kind, term.text, true));
        }

        return terms.toArray(new CachedTerm[0]);
    }

    /** Those of the word with a space on both sides. */
    static List<String> trigrams(String word) {
        int[] letters = (" " + word + " ").codePoints().toArray();
        return IntStream.range(0, letters.length - 2)
                .mapToObj(at -> new String(letters, at, 3))
                .toList();
    }
}
