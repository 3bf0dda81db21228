package dev.docsim.analyzer;

import dev.docsim.text.Passage;
import dev.docsim.text.TermKind;
import java.util.StringJoiner;
import java.util.stream.LongStream;

/** Makes a shingle of each run of consecutive tokens, or one of a whole text that is shorter. Not thread-safe. */
final class Shingler implements TermSource, ShingleTokenizer.TokenHandler {
    /** Any large odd number. The hash is a polynomial in it, so that it can drop its oldest token. */
    static final long BASE = 0x9E3779B97F4A7C15L;

    private final boolean emitsTexts;
    private final boolean emitsHashes;
    private final ShingleTokenizer tokenizer;

    /** The last tokens, and their hashes. The oldest is at {@link #next} once they are full. */
    private final String[] tokens;

    private final long[] tokenHashes;
    private final long factorOfOldest;

    private TermSink sink = (kind, term) -> {};
    private int next;
    private boolean full;
    private long hash;

    Shingler(AnalyzerSettings options) {
        emitsTexts = options.wants(TermKind.SHINGLES);
        emitsHashes = options.wants(TermKind.SHINGLE_HASHES);
        tokenizer = new ShingleTokenizer(options.language(), emitsTexts);
        tokens = new String[options.shingleSize()];
        tokenHashes = new long[tokens.length];
        factorOfOldest = LongStream.range(0, tokens.length).reduce(1, (power, unused) -> power * BASE);
    }

    @Override
    public void emit(Passage passage, TermSink termSink) {
        sink = termSink;
        tokenizer.tokenize(passage, this);
    }

    @Override
    public void acceptSymbol(char symbol, long symbolHash) {
        acceptWord(emitsTexts ? String.valueOf(symbol) : "", symbolHash);
    }

    @Override
    public void acceptWord(String text, long wordHash) {
        hash = hash * BASE + wordHash - (full ? factorOfOldest * tokenHashes[next] : 0);
        tokenHashes[next] = wordHash;
        if (emitsTexts) {
            tokens[next] = text;
        }
        if (++next == tokens.length) {
            next = 0;
            full = true;
        }
        if (full) {
            emitShingle(next, tokens.length);
        }
    }

    @Override
    public void finish(TermSink termSink) {
        sink = termSink;
        if (!full && next > 0) {
            emitShingle(0, next);
        }
        next = 0;
        full = false;
        hash = 0;
    }

    private void emitShingle(int first, int count) {
        if (emitsHashes) {
            sink.hashed(hash);
        }
        if (emitsTexts) {
            StringJoiner text = new StringJoiner(" ");
            for (int i = 0; i < count; i++) {
                text.add(tokens[(first + i) % tokens.length]);
            }
            sink.accept(TermKind.SHINGLES, text.toString());
        }
    }
}
