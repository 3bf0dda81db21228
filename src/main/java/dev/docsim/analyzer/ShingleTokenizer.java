package dev.docsim.analyzer;

import dev.docsim.text.CacheBudget;
import dev.docsim.text.Language;
import dev.docsim.text.Passage;
import dev.docsim.text.SingleEntryCache;
import dev.docsim.text.SpanCache;
import dev.docsim.text.Spelling;
import dev.docsim.text.StopWords;
import java.util.function.Function;
import org.apache.lucene.analysis.standard.StandardTokenizer;

/** Splits passages into the tokens of shingles: words, and the symbols of {@link SymbolRules}. Not thread-safe. */
final class ShingleTokenizer {
    private static final SingleEntryCache<Language, SharedCache> SHARED = new SingleEntryCache<>();

    private static final long HASH_FACTOR = 0xBF58476D1CE4E5B9L;

    /** Lucene's tokenizer cuts longer words. */
    private static final int MAX_PLAIN_LETTERS = 100;

    /** Receives the tokens in the text's order. */
    interface TokenHandler {
        /** The {@code text} may be empty, unless the tokenizer was asked for texts. */
        void acceptWord(String text, long hash);

        void acceptSymbol(char symbol, long hash);
    }

    private record Word(String text, long hash) {}

    private record SharedCache(SpanCache<Word[]> wordsBySpan, LanguageRules rules) {}

    private final SharedCache shared;
    private final boolean hashesPlainWords;
    private final StandardTokenizer tokenizer = new StandardTokenizer();
    private final Function<String, Word[]> splitIntoWords = this::splitIntoWords;

    ShingleTokenizer(Language language, boolean needsTexts) {
        hashesPlainWords = language == Language.ENGLISH && !needsTexts;
        shared = SHARED.get(
                language,
                () -> new SharedCache(
                        new CacheBudget().newCache(1 << 20, 100), new LanguageRules(language, StopWords.NONE)));
    }

    void tokenize(Passage passage, TokenHandler handler) {
        SymbolRules symbolRules = new SymbolRules(passage);
        int start = passage.chunkStart(0);
        while (start < passage.length()) {
            int end = passage.chunkEnd(start);
            if (!hashesPlainWords || !emitPlainWord(passage.chars(), start, end, handler)) {
                tokenizeChunk(passage.chars(), start, end, symbolRules, handler);
            }
            start = passage.chunkStart(end);
        }
    }

    /**
     * Emits the word of a chunk that is only ASCII letters and closing punctuation, and otherwise returns false. Most
     * are, and hashing their letters takes half the time of looking them up. It suits English, whose spelling is lower
     * case.
     */
    private static boolean emitPlainWord(char[] chars, int start, int end, TokenHandler handler) {
        long hash = 0;
        int index = start;
        for (; index < end && (char) ((chars[index] | ' ') - 'a') < 26; index++) {
            hash = extendHash(hash, chars[index] | ' ');
        }
        boolean plain = index > start
                && index - start <= MAX_PLAIN_LETTERS
                && (index == end || (index + 1 == end && ".,;:!?\"".indexOf(chars[index]) >= 0));
        if (plain) {
            handler.acceptWord("", hash);
        }
        return plain;
    }

    private void tokenizeChunk(char[] chars, int start, int end, SymbolRules symbolRules, TokenHandler handler) {
        int wordsStart = start;
        int index = start;
        while (index < end) {
            char symbol = SymbolRules.canonicalize(chars[index]);
            int runEnd = symbol == SymbolRules.NO_SYMBOL ? index + 1 : symbolRules.findRunEnd(index);
            if (symbol != SymbolRules.NO_SYMBOL && symbolRules.isSymbol(index, runEnd)) {
                emitWords(chars, wordsStart, index, handler);
                for (int i = index; i < runEnd; i++) {
                    handler.acceptSymbol(symbol, extendHash(0, symbol));
                }
                wordsStart = runEnd;
            }
            index = runEnd;
        }
        emitWords(chars, wordsStart, end, handler);
    }

    private void emitWords(char[] chars, int start, int end, TokenHandler handler) {
        if (start < end) {
            for (Word word : shared.wordsBySpan().get(chars, start, end, splitIntoWords)) {
                handler.acceptWord(word.text(), word.hash());
            }
        }
    }

    private Word[] splitIntoWords(String span) {
        return LanguageRules.splitChunk(span, tokenizer).stream()
                .map(shared.rules()::spelling)
                .filter(Spelling::canBeTerm)
                .map(text -> new Word(text, hashWord(text)))
                .toArray(Word[]::new);
    }

    /** Stored runs hold shingles of these hashes, so the function must not change. */
    private static long hashWord(String word) {
        long hash = 0;
        for (int i = 0; i < word.length(); i++) {
            hash = extendHash(hash, word.charAt(i));
        }
        return hash;
    }

    private static long extendHash(long hash, int character) {
        long mixed = (hash ^ character) * HASH_FACTOR;
        return mixed ^ (mixed >>> 29);
    }
}
