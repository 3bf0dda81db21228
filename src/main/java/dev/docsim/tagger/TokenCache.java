package dev.docsim.tagger;

import dev.docsim.text.CacheBudget;
import dev.docsim.text.Language;
import dev.docsim.text.SingleEntryCache;
import dev.docsim.text.SpanCache;
import dev.docsim.text.Spelling;
import dev.docsim.text.StopWords;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Recently seen chunks and tokens, shared by all threads. Lemmas mark stop words, so it serves one stop list. */
public final class TokenCache {
    private static final SingleEntryCache<StopWords, TokenCache> SHARED = new SingleEntryCache<>();

    final TaggerModel model = TaggerModel.english();
    final Set<String> stopList;
    final SpanCache<Chunk> chunks;
    private final SpanCache<Token> tokens;

    private TokenCache(StopWords stopWords) {
        stopList = stopWords.listFor(Language.ENGLISH);
        CacheBudget budget = new CacheBudget();
        chunks = budget.newCache(1 << 20, 48);
        tokens = budget.newCache(1 << 19, 600);
    }

    public static TokenCache shared(StopWords stopWords) {
        return SHARED.get(stopWords, () -> new TokenCache(stopWords));
    }

    Token token(String text) {
        return tokens.get(text, this::newToken);
    }

    Token[] tokens(List<String> words) {
        Token[] found = new Token[words.size()];
        Arrays.setAll(found, i -> token(words.get(i)));
        return found;
    }

    private Token newToken(String text) {
        return new Token(text, Spelling.isForeign(text) ? model.foreign : model.factorsOf(text));
    }
}
