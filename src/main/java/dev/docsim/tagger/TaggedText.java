package dev.docsim.tagger;

import dev.docsim.text.Passage;

/** The tokens, tags and lemmas of the latest passage. Serves one thread. */
public final class TaggedText {
    private final Tokenizer tokenizer;
    private final Tagger tagger;
    private final Lemmatizer lemmatizer;
    private int[] tags = new int[0];
    private Lemma[] lemmas = new Lemma[0];

    public TaggedText(TokenCache tokenCache) {
        tokenizer = new Tokenizer(tokenCache);
        tagger = new Tagger(tokenCache.model);
        lemmatizer = new Lemmatizer(tokenCache.model.tags(), tokenCache.stopList);
    }

    /** Passes each sentence to the handler as soon as its tags and lemmas are ready. */
    public void read(Passage passage, SpanHandler handler) {
        int count = tokenizer.tokenize(passage);
        Token[] tokens = tokenizer.tokens();
        if (tags.length < count) {
            tags = new int[tokens.length];
            lemmas = new Lemma[tokens.length];
        }
        int start = 0;
        while (start < count) {
            int end = Sentences.end(tokens, start, count);
            tagger.tag(tokens, start, end, tags);
            for (int i = start; i < end; i++) {
                lemmas[i] = lemmatizer.lemma(tokens[i], tags[i]);
            }
            handler.accept(start, end);
            start = end;
        }
    }

    Token[] tokens() {
        return tokenizer.tokens();
    }

    int[] tags() {
        return tags;
    }

    public Lemma[] lemmas() {
        return lemmas;
    }
}
