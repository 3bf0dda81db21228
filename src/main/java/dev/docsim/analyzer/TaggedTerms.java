package dev.docsim.analyzer;

import dev.docsim.tagger.Lemma;
import dev.docsim.tagger.NounPhraseFilter;
import dev.docsim.tagger.TaggedText;
import dev.docsim.tagger.TokenCache;
import dev.docsim.text.Passage;
import dev.docsim.text.TermKind;

/** The kinds that need the tagger: lemmas, noun phrases and their words. */
final class TaggedTerms implements TermSource {
    private final TaggedText text;
    private final NounPhraseFilter filter;
    private final boolean wantsLemmas;
    private final boolean wantsPhrases;
    private final boolean wantsPhraseWords;
    private final StringBuilder phrase = new StringBuilder();

    TaggedTerms(AnalyzerSettings options) {
        text = new TaggedText(TokenCache.shared(options.stopWords()));
        filter = options.filter();
        wantsLemmas = options.wants(TermKind.LEMMAS);
        wantsPhrases = options.wants(TermKind.NOUN_PHRASES);
        wantsPhraseWords = options.wants(TermKind.NOUN_PHRASE_WORDS);
    }

    @Override
    public void emit(Passage passage, TermSink sink) {
        text.read(passage, (start, end) -> {
            if (wantsLemmas) {
                emitEach(TermKind.LEMMAS, start, end, sink);
            }
            if (wantsPhrases || wantsPhraseWords) {
                filter.findAll(text.lemmas(), start, end, (from, to) -> emitPhrase(from, to, sink));
            }
        });
    }

    private void emitPhrase(int start, int end, TermSink sink) {
        if (wantsPhrases && end - start == 1) {
            emitEach(TermKind.NOUN_PHRASES, start, end, sink);
        } else if (wantsPhrases) {
            sink.accept(TermKind.NOUN_PHRASES, joined(start, end));
        }
        if (wantsPhraseWords) {
            emitEach(TermKind.NOUN_PHRASE_WORDS, start, end, sink);
        }
    }

    private void emitEach(TermKind kind, int start, int end, TermSink sink) {
        Lemma[] lemmas = text.lemmas();
        for (int i = start; i < end; i++) {
            if (lemmas[i].isTerm()) {
                sink.accept(kind, lemmas[i].text());
            } else if (lemmas[i].isStopped()) {
                sink.stopped(kind, lemmas[i].text());
            }
        }
    }

    private String joined(int start, int end) {
        Lemma[] lemmas = text.lemmas();
        phrase.setLength(0);
        phrase.append(lemmas[start].text());
        for (int i = start + 1; i < end; i++) {
            phrase.append(' ').append(lemmas[i].text());
        }
        return phrase.toString();
    }
}
